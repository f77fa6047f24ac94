import shlex
import subprocess
import sys

import pytest

from backend.cli import main
from tests.engine.gomocup.brains import scripted

BRAIN = "pbrain-caro --level 4"
# Whoever has X wins at once.
WON = "b2 a9 c2 c9 d2 e9 e2 g9"


@pytest.fixture
def match(tmp_path, capsys):
    def run(*options, first=BRAIN, second=BRAIN, openings=f"10 {WON}\n15 {WON}\n15 h8\n"):
        path = tmp_path / "openings.txt"
        path.write_text(openings)
        status = main(["match", first, second, "--openings", str(path), "--grace", "60", *options])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_match_reports_each_game_and_then_the_score(match, jobs):
    status, out, _ = match("--size", "15", "--games", "2", "--jobs", jobs)
    assert status == 0
    assert out.splitlines()[2:] == [
        "1/2 15x15, first is X: first wins, with a winning line at move 9",
        "2/2 15x15, first is O: second wins, with a winning line at move 9",
        "Score of first: +1 =0 -1, 50.0%, Elo +0 +/- 393 (95%)",
    ]


@pytest.mark.parametrize(
    ("games", "played", "verdict"),
    [
        ("2", 2, "SPRT: undecided between +0 and +400 Elo, more games are needed"),
        ("10", 6, "SPRT: H1 accepted, first's lead is nearer +400 Elo than +0"),
    ],
)
def test_a_sequential_test_reports_each_pair_and_stops_at_a_bound(match, games, played, verdict):
    # Whichever side it has, the second engine forfeits at its first move.
    first, second = (shlex.join(scripted(move)) for move in ("print('0,0')", "sys.exit()"))
    options = ("--sprt", "0", "400", "--alpha", "0.2", "--games", games, "--rule", "none")
    _, out, _ = match(*options, first=first, second=second, openings="15 h8\n" * 5)
    assert "\nLLR +0.60 (-2.77, +1.56), pairs [0, 0, 0, 0, 1]\n" in out
    assert (out.count("first wins"), out.splitlines()[-1]) == (played, verdict)


def test_forfeits_are_reported(match):
    _, out, _ = match(second=shlex.join(scripted("sys.exit()")), openings="15 h8")
    assert "first wins, second forfeits by a crash at move 2 (it stopped without answering)" in out
    assert out.endswith("Forfeited: 0 by first, 2 by second\n")


@pytest.mark.parametrize(
    ("options", "changes", "complaint"),
    [
        ([], {"second": "no-such-brain"}, "no-such-brain is not a program"),
        ([], {"second": ""}, "command line is empty"),
        ([], {"second": "'brain"}, "cannot read the command line"),
        ([], {"openings": "15 h8\n15 h8 h8"}, "openings.txt: line 2: h8 is taken"),
        (["--openings", "no-such-file"], {}, "cannot read no-such-file"),
        (["--size", "20"], {}, "no opening for 20x20"),
        (["--sprt", "5", "-5"], {}, "elo0 must be below elo1"),
        (["--sprt", "0", "5", "--beta", "1"], {}, "alpha and beta must be"),
        (["--alpha", "0.1"], {}, "need --sprt"),
        (["--games", "3"], {}, "must be even"),
        (["--games", "8"], {}, "openings for 6 games, not 8"),
    ],
)
def test_bad_input_gets_one_message_before_any_game(match, options, changes, complaint):
    status, out, err = match(*options, **changes)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


@pytest.mark.parametrize(
    "option", ["--time=-1", "--time=nan", "--time=inf", "--jobs=0", "--rule=-1"]
)
def test_numbers_out_of_range_are_refused(match, option):
    with pytest.raises(SystemExit, match="2"):
        match(option)


def test_a_match_does_not_load_the_engine():
    code = (
        "import atexit, sys; from backend.cli import main; "
        "atexit.register(lambda: print('numpy' in sys.modules)); main(['match', '--help'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("False\n")
