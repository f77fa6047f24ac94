import re
import subprocess
from random import Random

import pytest
from pygomo import EngineClient
from pygomo.protocol.models import BoardPosition, Move

from engine.gomocup.brain import Brain
from engine.rules import SIZES, Game, Point
from tests.engine.gomocup.brains import PBRAIN

MOVE = r"\d+,\d+"
# Four on the top row, against the edge: the brain wins at 4,0 and nowhere else.
OWN_FOUR = ["0,0,1", "1,0,1", "2,0,1", "3,0,1"]
SCATTERED = ["0,9,2", "2,9,2", "4,9,2", "6,9,2"]


def talk(*lines, level=4):
    return list(Brain(level, Random(1), iter(lines)).answers())


def run(data, *arguments):
    return subprocess.run([PBRAIN, *arguments], input=data, capture_output=True, check=False)


def test_a_third_party_client_plays_whole_games_on_every_size():
    with EngineClient(PBRAIN, args=["--level", "4"]) as client:
        assert 'name="Caro"' in client.about()
        for size in SIZES:
            assert client.start(size)
            game = Game.new(size, [Point(*client.begin().move.to_tuple())])
            while not game.outcome:
                # Far apart, so that only the brain can win.
                game = game.play(next(filter(game.board.is_empty, game.start.empty_points()[::3])))
                game = game.play(Point(*client.turn(tuple(game.moves[-1])).move.to_tuple()))


def test_a_third_party_client_sets_up_takes_back_and_restarts():
    position = BoardPosition()
    for stone in OWN_FOUR + SCATTERED:
        x, y, field = map(int, stone.split(","))
        position.add_move(Move((x, y)), field)
    with EngineClient(PBRAIN) as client:
        assert client.start(15)
        client.set_time(turn_time_ms=0)
        assert client.board(position).move == Move("4,0")
        assert client.takeback("4,0")
        assert client.turn("8,9").move == Move("4,0")
        assert client.restart()
        assert client.turn("4,0")


@pytest.mark.parametrize("newline", [b"\r\n", b"\n", b"\r"])
def test_any_line_ending_and_case_will_do_and_the_input_may_just_end(newline):
    done = run(newline.join([b"start 10", b"", b"Info TIMEOUT_TURN 0", b" turn  3 , 3"]))
    assert re.fullmatch(f"OK\n{MOVE}\n", done.stdout.decode())
    assert (done.returncode, done.stderr) == (0, b"")


def test_endless_and_binary_lines_get_one_short_answer_each():
    done = run(b"x" * 1_000_000 + b"\n\xff\xfe\0\nINFO folder " + b"\xe9" * 100_000 + b"\nABOUT\n")
    assert [line[:7] for line in done.stdout.splitlines()] == [b"UNKNOWN"] * 2 + [b'name="C']
    assert len(done.stdout) < 300


def test_end_stops_the_brain_while_its_input_is_open():
    with subprocess.Popen([PBRAIN], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as brain:
        brain.stdin.write(b"END\r\nABOUT\r\n")
        brain.stdin.flush()
        assert (brain.wait(), brain.stdout.read()) == (0, b"")


@pytest.mark.parametrize("level", ["0", "13", "best"])
def test_there_are_twelve_levels(level):
    done = run(b"", "--level", level)
    assert done.returncode == 2
    assert b"--level" in done.stderr


@pytest.mark.parametrize("seed", range(3))
def test_stones_come_in_any_order_and_the_brain_is_to_move(seed):
    stones = Random(seed).sample(OWN_FOUR + SCATTERED[:seed], 4 + seed)
    assert talk("START 15", "BOARD", *stones, "DONE") == ["OK", "4,0"]


def test_play_goes_on_after_a_dead_five():
    stones = [f"{x},0,2" for x in range(4)]
    assert re.fullmatch(MOVE, talk("START 10", "BOARD", *stones, "4,0,2", "5,0,1", "DONE")[1])


@pytest.mark.parametrize(
    "info", ["", "rule x", "timeout_turn", "timeout_turn soon", "time_left " + "9" * 999, "END"]
)
def test_info_is_not_answered(info):
    assert re.fullmatch(f"OK {MOVE}", " ".join(talk(f"INFO {info}", "START 15", "BEGIN")))


@pytest.mark.parametrize("command", ["RECTSTART 20,15", "DONE", "7,7,1"])
def test_other_commands_are_unknown(command):
    assert talk(command)[0].startswith("UNKNOWN")


@pytest.mark.parametrize("lines", ["BEGIN", "TURN 1,1", "RESTART", "TAKEBACK 1,1", "BOARD|DONE"])
def test_start_comes_first(lines):
    assert talk(*lines.split("|")) == ["ERROR START must come first"]


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("START 19", "10, 15 or 20"),
        ("START 15 20", "square"),
        ("YXBOARD|1,1,1|1,1,2|DONE", "1,1 is taken"),
        ("START", "10, 15 or 20"),
        ("BEGIN", "empty board"),
        ("TURN 0,0", "0,0 is taken"),
        ("TURN 15,0", "15,0 is off"),
        ("TURN -1,0", "-1,0 is off"),
        ("TURN h8", "not a point"),
        ("TAKEBACK 7,7", "no stone on 7,7"),
        ("BOARD|1,1,1|1,1,2|2,2,1|DONE", "1,1 is taken"),
        ("BOARD|1,1,3|2,2,1|DONE", "not a stone"),
        ("BOARD|1,1|DONE", "not a stone"),
        ("BOARD|1,1,2|2,1,2|3,1,2|4,1,2|5,1,2|DONE", "the game is over"),
    ],
)
def test_an_error_leaves_the_board_as_it_was(lines, complaint):
    set_up = ["START 15", "BOARD", *OWN_FOUR, *SCATTERED, "DONE", "TAKEBACK 4,0"]
    *_, error, move = answers = talk(*set_up, *lines.split("|"), "TURN 8,9")
    assert re.fullmatch(f"ERROR .*{complaint}.*", error)
    assert (len(answers), move) == (5, "4,0")


def test_a_board_without_done_is_not_answered():
    assert talk("START 15", "BOARD", "1,1,1", "END", "DONE") == ["OK"]


def test_it_speaks_with_yixin_board():
    greeting = [
        "yxshowinfo",
        "INFO max_depth 225",
        "yxhashclear",
        "yxblockpathreset",
        "start 15 15",
    ]
    position = ["yxboard", *OWN_FOUR, *SCATTERED, "done"]
    answers = talk(*greeting, *position, "yxshowforbid", "yxstop", "yxblockreset", "yxnbest 3")
    assert answers == ["OK", "FORBID .", "4,0"]


def test_points_to_block_are_not_taken_for_commands():
    assert [line[:7] for line in talk("yxblock", "1,1", "done", "START 10")] == ["MESSAGE", "OK"]


def test_another_rule_gets_one_message():
    first, ok, second = talk("INFO rule 8", "START 15", "INFO rule 8", "info RULE 0")
    assert re.fullmatch("MESSAGE .*rule 8.*Vietnamese.*", first)
    assert (ok, second.replace("rule 0", "rule 8")) == ("OK", first)


@pytest.mark.parametrize("level", [1, 8, 12])
@pytest.mark.parametrize("field", [1, 2, 3])
def test_under_another_rule_it_plays_on_after_an_overline(level, field):
    taken = {f"{x},5" for x in range(2, 8)}
    lines = ["START 10", "INFO rule 1", "INFO timeout_turn 0", "BOARD"]
    lines += [*(f"{point},{field}" for point in taken), "DONE"]
    *_, move = talk(*lines, level=level)
    assert re.fullmatch(MOVE, move)
    assert move not in taken


def test_playing_on_it_still_takes_a_win_and_remembers_the_true_board():
    six = [f"{x},5,2" for x in range(2, 8)]
    lines = ["START 15", "INFO rule 1", "BOARD", *OWN_FOUR, *six, "DONE", "TURN 4,5"]
    assert talk(*lines)[2:] == ["4,0", "ERROR 4,5 is taken"]


def test_playing_on_it_finds_the_last_empty_point():
    stones = [f"{x},{y},{1 + y % 2}" for x in range(10) for y in range(10) if (x, y) != (9, 9)]
    assert talk("START 10", "INFO rule 4", "BOARD", *stones, "DONE")[-1] == "9,9"
