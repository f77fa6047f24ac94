import pytest

from engine.rules import Point
from puzzles.making import make_puzzle
from puzzles.puzzle import Theme
from puzzles.themes import themes_of_defence
from tests.diagrams import board


@pytest.mark.parametrize(
    ("diagram", "at", "themes"),
    [
        ("O X X X X", "d6", "five"),
        ("O X X X . X X O", "d6", "five overline"),
        ("O X X X X . O\n. . . . . . .\nO X X . X X .", "d6", "five dead-five"),
        ("X X X X . O\n. . . . . .\nO X X . X X", "a6", "five dead-five edge"),
        (". X X X .", "f6", "open-four"),
        (". . . . O\n. . . . X\n. . . . X\n. . . . X\nO X X X .", "d6", "four-four"),
        (". . . . X\n. . . . X\nO X X X .", "d6", "four-three fours"),
        (". . X\n. . X\nX X .", "f7", "three-three threes"),
        (
            ". . . . X\n. . . . X\nO X X X .\n. . . . .\n. . . . .\n. . . . .\nO O O . .",
            "d3",
            "four-three fours counter-four",
        ),
    ],
)
def test_themes_come_from_the_solution(diagram, at, themes):
    assert [theme.value for theme in make_puzzle(board(diagram, at=at)).themes] == themes.split()


def test_closing_the_far_end_is_a_theme_and_a_plain_block_is_not():
    start = board("O O O O . .", at="a6")
    assert themes_of_defence(start, Point.parse("e6")) == (Theme.DEFENCE,)
    assert themes_of_defence(start, Point.parse("f6")) == (Theme.EDGE, Theme.FAR_END, Theme.DEFENCE)


def test_a_harder_puzzle_is_rated_higher():
    easy = make_puzzle(board("O X X X X", at="d6"))
    harder = make_puzzle(board(". . . . X\n. . . . X\nO X X X .", at="d6"))
    assert easy.rating < harder.rating
