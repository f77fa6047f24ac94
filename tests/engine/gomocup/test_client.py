import os
import sys

import pytest

from engine.gomocup.client import Program
from engine.matches.referee import Ending, play_game
from engine.rules import Game, Outcome, Point, Side
from tests.diagrams import board
from tests.engine.gomocup.brains import PBRAIN, scripted
from tests.engine.matches.players import Listed

PATIENT = 60
IDLER = Listed("a1 c1 e1 g1 i1 a10 c10 e10 g10 i10 a3 a5 a7 j3 j5 j7")


@pytest.mark.parametrize("opening", [Game.new(10), Game.new(10, ["e5", "f6", "e6"])])
@pytest.mark.parametrize("side", Side)
def test_a_program_plays_a_whole_game(opening, side):
    played = play_game(Program((PBRAIN, "--level", "6"), 0, PATIENT), IDLER, opening, side)
    assert (played.outcome.winner, played.ending) == (side, Ending.LINE)


@pytest.mark.parametrize(("turn", "wins_at"), [(Side.X, "e3"), (Side.O, "e1")])
def test_a_program_is_told_which_stones_are_its_own(turn, wins_at):
    game = Game.from_board(board("X X X X \n . . . . \n O O O O", turn=turn))
    with Program((PBRAIN,), 0, PATIENT).seat(game) as move:
        assert move(game) == Point.parse(wins_at)


def test_chatter_is_passed_over_and_a_lone_cr_ends_a_line():
    command = scripted(r"print('MESSAGE 1,1\nDEBUG\n\n2, 0', end='\r')", start="Hello\nok")
    with Program(command, 0, PATIENT).seat(Game.new()) as move:
        assert move(Game.new()) == Point.parse("c15")


@pytest.mark.parametrize(
    ("command", "ending", "fault"),
    [
        (scripted("print('5,5')"), Ending.ILLEGAL_MOVE, "f5 is taken"),
        (scripted("print('10,0')"), Ending.ILLEGAL_MOVE, "10,0 is off the 10x10 board"),
        (scripted("sys.exit(3)"), Ending.CRASH, "stopped"),
        (scripted("print('ERROR no memory')"), Ending.CRASH, "ERROR no memory"),
        (scripted("pass", start="ERROR too small"), Ending.CRASH, "START 10 with 'ERROR too"),
    ],
)
def test_a_program_that_misbehaves_loses(command, ending, fault):
    played = play_game(Program(command, 0, PATIENT), IDLER, Game.new(10), Side.X)
    assert (played.outcome, played.ending) == (Outcome.O, ending)
    assert fault in played.fault


def test_a_program_that_hangs_loses_and_is_stopped(tmp_path):
    pid = tmp_path / "pid"
    python, flag, script = scripted("threading.Event().wait()")
    script = f"import os; open({str(pid)!r}, 'w').write(str(os.getpid()))\n{script}"
    played = play_game(Program((python, flag, script), 0, 0.01), IDLER, Game.new(10), Side.X)
    assert (played.outcome, played.ending) == (Outcome.O, Ending.TIMEOUT)
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)


# It moves in the column of the rule that it was told, once it has refused it.
TOLD = """
import sys
rule = 0
for line in sys.stdin:
    if line.startswith("INFO rule"):
        rule = int(line.split()[2])
        print("ERROR Unknown rule id", flush=True)
    elif line.startswith(("START", "BEGIN")):
        print("OK" if line.startswith("START") else f"{rule},0", flush=True)
"""


@pytest.mark.parametrize(
    ("options", "point"), [({}, "i15"), ({"rule": 1}, "b15"), ({"rule": None}, "a15")]
)
def test_a_program_is_told_the_nearest_rule_and_may_refuse_it(options, point):
    with Program((sys.executable, "-c", TOLD), 0, PATIENT, **options).seat(Game.new()) as move:
        assert move(Game.new()) == Point.parse(point)
