import json
import re
import shlex
import sys
from argparse import ArgumentParser
from importlib import import_module

import pytest

from backend import cli
from tests.docs.manual import PAGES, ROOT, code_blocks, code_spans, name_of

# Each program, and the module that has its `main`.
PROGRAMS = {
    "caro": "backend.cli",
    "pbrain-caro": "engine.gomocup.brain",
    "python build.py": "builder.cli",
    "python -m training": "training.__main__",
    "python -m training.ladder": "training.ladder",
    "python -m training.spar": "training.spar",
    "python -m puzzles.mining": "puzzles.mining.__main__",
    "python -m puzzles.mining.crosscheck": "puzzles.mining.crosscheck",
}
# Variables may be set before it, and it may be named by its path.
COMMAND = re.compile(rf"(?:\w+=\S+ )*(?:\S*/)?({'|'.join(map(re.escape, PROGRAMS))})(?: (.*))?")
PLACEHOLDERS = {"N": "10", "1..12": "12", "URL": "https://caro.example", "options": ""}
PLACEHOLDERS["TIME"] = "2027-03-01T02:00"
REFERENCE = ROOT / "docs/commands.md"


class ParsedError(Exception):
    """Stops a program once it has read its arguments."""


@pytest.fixture
def complaint(monkeypatch):
    """What a program's own parser has against a command line, if anything."""
    parse = ArgumentParser.parse_args

    def parse_and_stop(parser, arguments=None):
        parse(parser, arguments)
        raise ParsedError

    def refuse(_parser, message):
        raise ParsedError(message)

    monkeypatch.setattr(ArgumentParser, "parse_args", parse_and_stop)
    monkeypatch.setattr(ArgumentParser, "error", refuse)
    monkeypatch.setattr(ArgumentParser, "exit", lambda _parser: refuse(None, ""))

    def complaint(line):
        program, rest = COMMAND.fullmatch(line).groups("")
        # Optional parts are all given.
        words = shlex.split(re.sub(r"[][]|&$", "", rest), comments=True)
        arguments = filter(None, (PLACEHOLDERS.get(word, word) for word in words))
        monkeypatch.setattr(sys, "argv", [program, *arguments])
        with pytest.raises(ParsedError) as stopped:
            import_module(PROGRAMS[program]).main()
        return str(stopped.value)

    return complaint


def command_lines(texts):
    lines = (line.strip() for text in texts for line in text.replace("\\\n", "").splitlines())
    # `caro analyse: …` is an error message.
    return [line for line in lines if COMMAND.fullmatch(line) and not re.match(r"caro \w+:", line)]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_parsers_accept_every_command_line(page, complaint):
    refused = {line: complaint(line) for line in command_lines(code_blocks(page, "", "sh"))}
    for line in command_lines(code_spans(page)):
        # A sentence may name a command without its arguments.
        if "arguments are required" not in (message := complaint(line)):
            refused[line] = message
    assert {line: message for line, message in refused.items() if message} == {}


@pytest.mark.parametrize(
    "line", ["caro serve --pot 1", "caro puzzles export --server", "python build.py sit"]
)
def test_a_wrong_command_line_is_refused(line, complaint):
    assert complaint(line)


def section(command):
    return REFERENCE.read_text("utf-8").partition(f"\n## caro {command}\n")[2].partition("\n## ")[0]


def documented_fields(command):
    table = section(command).partition("| Field |")[2]
    cells = re.findall(r"^\| (.*?) \|", table, re.MULTILINE)
    return set(re.findall(r"`(\w+)`", " ".join(cells)))


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_every_option_is_described_under_its_own_command(command, capsys):
    def help_of(*words):
        with pytest.raises(SystemExit):
            cli.main([command, *words, "--help"])
        return capsys.readouterr().out

    usage = help_of()
    for actions in set(re.findall(r"\{([a-z,]+)\} \.\.\.", usage)):
        usage += "".join(map(help_of, actions.split(",")))
    options = set(re.findall(r"^  (--[a-z-]+)", usage, re.MULTILINE))
    text = section(command)
    assert text
    if command == "bench":
        text += (ROOT / "docs/load.md").read_text("utf-8")
    # The example of a match quotes the engines' own options.
    assert set(re.findall(r"--[a-z][a-z-]*", re.sub(r'".*?"', "", text))) == options


def test_the_export_of_puzzles_has_the_documented_fields(capsys):
    assert cli.main(["puzzles", "export"]) == 0
    puzzles = map(json.loads, capsys.readouterr().out.splitlines())
    assert {field for puzzle in puzzles for field in puzzle} == documented_fields("puzzles")


def test_an_analysis_has_the_documented_fields(tmp_path, capsys):
    (game := tmp_path / "game.txt").write_text("h8 a1 h9 a2 h10 a3 h11 c1")
    assert cli.main(["analyse", str(game), "--json"]) == 0
    assert set(json.loads(capsys.readouterr().out)) == documented_fields("analyse")


@pytest.mark.slow
def test_a_match_is_played_from_the_documented_openings(tmp_path, monkeypatch, capsys):
    blocks = code_blocks(REFERENCE, "")
    (line,) = (block for block in blocks if block.startswith("caro match"))
    (openings,) = (block for block in blocks if block.startswith("# A comment"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "openings.txt").write_text(openings)
    # The lowest level, since it answers at once.
    arguments = shlex.split(re.sub(r"--level \d+", "--level 1", line))[1:]
    assert cli.main([*arguments, "--games", "2", "--grace", "30"]) == 0
    assert capsys.readouterr().out.splitlines()[-1].startswith("Score of first: +")
