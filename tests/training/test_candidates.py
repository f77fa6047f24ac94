import pytest

from engine.rules import Game
from training.balancing import check
from training.balancing.candidates import candidates, identity, is_quiet


def moves(names):
    return Game.new(15, names.split()).moves


def test_an_opening_is_the_same_in_any_order_mirror_or_place():
    same = ["h8 h9 i9 j7", "i9 j7 h8 h9", "h8 h9 g9 f7", "e5 e6 f6 g4"]
    assert len({identity(15, moves(names)) for names in same}) == 1
    assert identity(15, moves("h9 h8 j7 i9")) != identity(15, moves(same[0]))


def test_candidates_come_from_the_seed():
    first, again, other = (list(candidates(15, 5, seed, tries=10)) for seed in (1, 1, 2))
    assert first
    assert first == again != other


@pytest.mark.parametrize(
    ("names", "quiet"),
    [
        ("h8 h9 i9 j7", True),
        ("h8 a1 i8 a3 j8", False),
        ("g8 a1 f8 o1 h9 a15 h10", False),
    ],
)
def test_a_three_or_a_fork_to_come_is_not_quiet(names, quiet):
    assert is_quiet(Game.new(15, names.split()).board) is quiet


def test_the_check_counts_each_game_for_x_and_for_the_side_to_move(capsys):
    check.main(["--games", "4", "--level", "1", "--sizes", "10", "--free"])
    *games, _, _, of_x, of_mover = capsys.readouterr().out.splitlines()
    wins = sum(line.endswith("X wins") for line in games)
    assert len(games) == 4
    assert of_x.startswith(f"All, X: +{wins} ")
    assert of_mover.partition(":")[2] == of_x.partition(":")[2]
