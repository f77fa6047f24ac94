"""One file, so that the loops are compiled once."""

import re

import numpy as np
import pytest

from backend.bench.page import FORCED_WINS, QUIET_WINS
from engine import weights as small_weights
from engine.deep.network import deep_network
from engine.deep.weights import SHIPPED, decode, encode
from engine.matches.openings import read_openings
from engine.network import view_units
from engine.position import Position
from engine.rules import SIZES, Game
from engine.threats import forced_replies
from tests.diagrams import scramble
from training import board as compiled_board
from training import quiet_wins
from training.__main__ import main
from training.balancing import calibration, swap2_match
from training.balancing.__main__ import main as find_openings
from training.balancing.trials import Trials
from training.checkpoint import COMMITTED, Checkpoint
from training.forward import draw_chance, forward
from training.learning import first_weights, fit, gradient_of
from training.network import TRACE, bake, zeroed
from training.selfplay import play_games

pytestmark = pytest.mark.slow

SHAPE, WEIGHTS = decode(SHIPPED.read_bytes())
NET = bake(WEIGHTS, view_units(WEIGHTS))
MINIATURE = "--games 24 --playouts 12 --steps 4 --batch 32 --pairs 1 --match-playouts 4 --jobs 1"


def compiled_copy(start):
    """The compiled board, and its cell for each of the engine's."""
    board = np.zeros(1, compiled_board.BOARD)[0]
    compiled_board.clear(board, start.size)
    cells = [
        compiled_board.cell_at(board, col, row)
        for row in range(start.size)
        for col in range(start.size)
    ]
    position = Position(start)
    for colour, stones in enumerate((start.x, start.o)):
        for point in stones:
            board["turn"] = colour
            compiled_board.push(board, cells[position.cell(point)])
    board["turn"] = position.turn
    return board, cells


def train(folder, more=""):
    paths = [f"--{name}={folder / name}" for name in ("folder", "checkpoint", "weights")]
    return main([*paths, *MINIATURE.split(), *more.split()])


def test_the_compiled_board_meets_threats_as_the_engine_does():
    forced = 0
    for seed in range(300):
        start = scramble(seed, size=SIZES[seed % 3], stones=10 + seed % 25)
        board, cells = compiled_copy(start)
        replies = np.zeros(compiled_board.MOST_REPLIES, np.int64)
        count = compiled_board.forced_replies(board, replies)
        position = Position(start)
        if position.wins(position.turn):
            continue
        expected = forced_replies(position)
        assert (count < 0) is (expected is None), seed
        if expected is not None:
            assert sorted(replies[:count]) == sorted(cells[cell] for cell in expected), seed
            forced += 1
    assert forced > 50


def test_the_compiled_network_judges_as_the_engine_does():
    trace = zeroed(TRACE)
    for seed in range(30):
        start = scramble(seed, size=SIZES[seed % 3], stones=4 + seed)
        board, cells = compiled_copy(start)
        policy, value, draw = deep_network().judge(Position(start))
        assert forward(NET, board, trace) == pytest.approx(value, abs=0.02)
        assert draw_chance(trace) == pytest.approx(draw, abs=0.02)
        empty = np.isfinite(policy)
        np.testing.assert_allclose(trace["policy"][cells][empty], policy[empty], 0.02, 0.1)


def test_the_gradient_is_the_slope_of_the_loss():
    samples = play_games(NET, 2, 20, 0)[:20]
    samples["valued"] = False
    weights = first_weights(np.random.default_rng(0))
    # The first unit starts exactly on its ReLU's corner, where there is no one slope.
    weights["sights"][:, 0] = 0.1
    gradient, _ = gradient_of(weights, samples)
    for name, slope in gradient.items():
        length = np.linalg.norm(slope)
        step = slope / length * np.float32(0.002)
        up, down = (
            gradient_of(weights | {name: weights[name] + way}, samples)[1] for way in (step, -step)
        )
        rise = (up.policy - down.policy) * len(samples)
        assert rise / 0.004 == pytest.approx(length, rel=0.05), name


def test_games_that_are_won_teach_no_draw_and_dead_ones_are_cut_short():
    samples = play_games(NET, 40, 20, 2)
    assert not samples["draw"][~samples["valued"]].any()
    assert ((samples["draw"] >= 0) & (samples["draw"] <= 1)).all()
    stones = (samples["stones"] < compiled_board.EMPTY).sum(axis=1)
    is_last = np.append(stones[1:] <= stones[:-1], True)
    dead = is_last & (samples["draw"] > 0.9)
    assert np.median(stones[dead] / samples["size"][dead].astype(int) ** 2) < 0.5


def test_learning_lowers_both_losses():
    samples, rng = play_games(NET, 8, 20, 1), np.random.default_rng(0)
    weights = first_weights(rng)
    _, before = gradient_of(weights, samples)
    _, after = gradient_of(fit(weights, samples, 150, 64, 0.02, rng), samples)
    assert after.policy < 0.7 * before.policy
    assert after.value < 0.7 * before.value


def test_a_run_that_is_resumed_ends_as_one_that_was_not(tmp_path):
    whole, parts = tmp_path / "whole", tmp_path / "parts"
    assert train(whole, "--rounds 2 --jobs 2") == 0
    assert train(parts, "--rounds 1") == 0
    for name in ("checkpoint", "weights"):
        (parts / name).unlink()
    assert train(parts, "--rounds 2") == 0
    assert (whole / "weights").read_bytes() == (parts / "weights").read_bytes()
    assert Checkpoint.read(parts / "checkpoint").games == 48


def test_weights_that_lose_their_match_do_not_ship(tmp_path, capsys):
    (tmp_path / "weights").write_bytes(SHIPPED.read_bytes())
    assert train(tmp_path, "--rounds 1 --pairs 8") == 0
    assert "so they stay" in capsys.readouterr().out
    assert (tmp_path / "weights").read_bytes() == SHIPPED.read_bytes()
    assert not (tmp_path / "checkpoint").exists()


def test_weights_that_win_their_match_ship(tmp_path):
    (tmp_path / "weights").write_bytes(encode(SHAPE, first_weights(np.random.default_rng(0))))
    Checkpoint(WEIGHTS, 5).write(tmp_path / "checkpoint")
    assert train(tmp_path, "--rounds 1 --pairs 8 --rate 0.0001") == 0
    reached = Checkpoint.read(tmp_path / "checkpoint")
    assert reached.rounds == 6
    assert (tmp_path / "weights").read_bytes() == encode(SHAPE, reached.weights)


@pytest.mark.parametrize("name", ["checkpoint", "weights"])
def test_a_damaged_file_stops_the_run_with_a_message(tmp_path, capsys, name):
    (tmp_path / name).write_bytes(b"PK\3\4 cut off")
    assert train(tmp_path) == 2
    assert "is not a" in capsys.readouterr().err


def test_a_checkpoint_of_the_small_network_gives_way_to_the_committed_one(tmp_path, capsys):
    with (tmp_path / "checkpoint").open("wb") as file:
        small = small_weights.decode(small_weights.SHIPPED.read_bytes())
        np.savez(file, rounds=37, games=18_500, **small)
    assert train(tmp_path, "--rounds 0") == 0
    assert "small network" in capsys.readouterr().out
    assert (tmp_path / "weights").read_bytes() == SHIPPED.read_bytes()


def test_the_shipped_weights_are_those_of_the_committed_checkpoint():
    assert encode(SHAPE, Checkpoint.read(COMMITTED).weights) == SHIPPED.read_bytes()


def test_only_a_win_that_threats_alone_cannot_reach_needs_a_quiet_move():
    game = min(read_openings(QUIET_WINS.read_bytes()), key=lambda game: len(game.moves))
    assert quiet_wins.needs_quiet_move(game.board)
    assert not quiet_wins.needs_quiet_move(read_openings(FORCED_WINS.read_bytes())[0].board)


def test_trials_see_a_lead_for_either_side():
    trials = Trials()
    x_leads = Game.new(15, ["h8", "a1", "h9", "o1", "i8"])
    o_leads = Game.new(15, ["a1", "h8", "o1", "h9", "a15"])
    assert trials.value(x_leads, 100) > 0.5 > -0.5 > trials.value(o_leads, 100)
    assert trials.score(x_leads, 4, 16, "").wins >= 3 <= trials.score(o_leads, 4, 16, "").losses


def test_finding_openings_resumes_to_the_same_file(tmp_path):
    def find(count):
        file = tmp_path / "openings.txt"
        find_openings(f"--sizes 15 --count {count} --folder {tmp_path} --file {file}".split())
        return file.read_text()

    whole = find(4)
    assert {len(game.moves) for game in read_openings(whole)} >= {5, 6}
    (journal,) = tmp_path.glob("journal-*")
    written = journal.read_text()
    journal.write_text(written[: len(written) // 2])
    assert (find(4), journal.read_text()) == (whole, written)


def test_the_value_that_openings_are_chosen_by_is_compared_with_play(capsys):
    calibration.main(["--count", "1"])
    played = re.findall(r"Played: \+(\d+) =(\d+) -(\d+)", capsys.readouterr().out)
    assert sum(int(number) for band in played for number in band) == 8


def test_the_computer_gains_by_swap2_against_a_random_opener(capsys):
    swap2_match.main(["--levels", "8", "--count", "10"])
    wins, losses = re.search(r"opener: \+(\d+) =\d+ -(\d+)", capsys.readouterr().out).groups()
    assert int(wins) > int(losses)
