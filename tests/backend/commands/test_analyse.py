import json
import os
import shutil
import subprocess
import sysconfig

import pytest

from backend.cli import main

CARO = shutil.which("caro", path=sysconfig.get_path("scripts"))
FOUR = "a1 a5 b1 c5 c1 e5 d1 g5"
TWO_GAMES = "(;SZ[10]AB[aj:ej])\n(;PB[first]RE[W+R]AB[ao:do]AW[aa];W[hh];B[eo];W[ii])"


@pytest.fixture
def analyse(tmp_path, capsys):
    def run(text, *options):
        path = tmp_path / "game.txt"
        path.write_text(text)
        return main(["analyse", str(path), *options]), *capsys.readouterr()

    return run


def test_an_undecided_game_gets_the_best_move(analyse):
    status, out, err = analyse(FOUR, "--json", "--size", "10")
    expected = {"size": 10, "moves": FOUR.split(), "result": None, "best": "e1", "reason": "wins"}
    assert json.loads(out).items() >= expected.items()
    assert (status, err) == (0, "")


def test_a_finished_game_gets_its_result(analyse):
    found = json.loads(analyse(f"{FOUR} e1", "--json")[1])
    assert (found["size"], found["result"], found["best"], found["notes"]) == (15, "x", None, [])


def test_one_game_of_several_can_be_chosen(analyse):
    assert json.loads(analyse(TWO_GAMES, "--json")[1])["size"] == 10
    found = json.loads(analyse(TWO_GAMES, "--json", "--game", "2")[1])
    assert (found["game"], found["games"], found["moves"]) == (2, 2, ["h8", "e1"])
    assert found["start"] == {"x": ["a1", "b1", "c1", "d1"], "o": ["a15"], "to_move": "o"}
    assert [note["code"] for note in found["notes"]] == ["played-on", "result-differs"]


def test_a_game_that_cannot_be_read_keeps_its_number_and_is_reported(analyse):
    text = f"(;SZ[19]){TWO_GAMES}"
    found = json.loads(analyse(text, "--json", "--game", "3")[1])
    assert (found["game"], found["games"], found["moves"]) == (3, 3, ["h8", "e1"])
    assert [(each["game"], each["code"]) for each in found["skipped"]] == [(1, "unsupported-size")]
    first, second, *_ = analyse(text.replace("SZ[10]", "SZ[10]AB[aa:ea]"))[1].splitlines()
    assert first.startswith("Game 2 of 3.")
    assert second.startswith("Cannot be read: game 1, line 1: the board is 19x19")


def test_the_text_form_draws_the_board_and_gives_advice(analyse):
    assert analyse(FOUR, "--size", "10")[1].splitlines()[-4:] == [
        " 1 X X X X . . . . . .",
        "   a b c d e f g h i j",
        f"Moves: {FOUR}",
        "X to move. Best: e1 (wins). X has a forced win in 1.",
    ]


def test_the_text_form_has_names_notes_and_the_result(analyse):
    out = analyse(TWO_GAMES, "--game", "2")[1]
    assert out.startswith("Game 2 of 2. Choose another with --game.\nX: first\n")
    assert "Set up for O: a15\n" in out
    assert out.count("Note: ") == 2
    assert out.endswith("Result: X has won.\n")


@pytest.mark.parametrize(
    ("text", "options", "complaint"),
    [
        ("h8 i9\ni9 a1", [], "game.txt: line 2, move 3: i9 is already taken"),
        ("h8 i9 j9\nh8 a1 oops", ["--game", "2"], "game.txt: game 2, line 2, move 3: cannot"),
        ("", [], "found no game"),
        ("h8", ["--game", "2"], "there is no game 2"),
        pytest.param("h8" + " " * 2**21, [], "more than 1 MB", id="huge"),
    ],
)
def test_a_bad_file_gets_one_message(analyse, text, options, complaint):
    status, out, err = analyse(text, "--json", *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


@pytest.mark.parametrize("name", ["missing.sgf", "."])
def test_a_file_that_cannot_be_opened_gets_one_message(tmp_path, capsys, name):
    assert main(["analyse", str(tmp_path / name)]) == 2
    assert capsys.readouterr().err.startswith(f"caro analyse: cannot read {tmp_path / name}: ")


def test_the_command_reads_standard_input_and_prints_to_any_terminal():
    out = subprocess.check_output(
        [CARO, "analyse", "-"],
        input="(;PB[黑方]AB[aa:ea])".encode("utf-16"),
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert out.startswith(b"X: ??\n")


def test_the_command_has_a_version():
    assert subprocess.check_output([CARO, "--version"]).startswith(b"caro 0.")
