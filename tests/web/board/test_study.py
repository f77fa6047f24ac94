from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.annotations import MOST_LINES
from engine.rules import Board, Game, Point, Side
from tests.diagrams import board
from web.py.analysis.editor import Editor
from web.py.analysis.state import threat_badges
from web.py.board.study import LinkError, Study, TooManyLinesError


def lines(study):
    return [" ".join(map(str, line.moves)) for line in study.lines]


def play(study, moves):
    return study.play(*map(Point.parse, moves.split()))


MAIN = Study.of(Game.new(15, ["h8", "i9", "h9"]))


def test_a_move_at_the_end_makes_the_line_longer():
    assert lines(play(MAIN, "h10")) == ["h8 i9 h9 h10"]


def test_another_move_in_the_middle_starts_a_variation_and_keeps_the_game():
    study = play(MAIN.at(1), "g7 g8")
    assert (lines(study), study.line, study.ply) == (["h8 i9 h9", "h8 g7 g8"], 1, 2)
    assert study.without_variation() == MAIN.at(1)


def test_a_move_that_a_line_already_has_follows_that_line():
    study = play(play(MAIN.at(1), "g7").at(1), "i9")
    assert (len(study.lines), study.line, study.ply) == (2, 0, 2)


def test_the_number_of_lines_is_limited():
    study, points = Study(), Board().empty_points()
    for point in points[:MOST_LINES]:
        study = study.at(0).play(point)
    with pytest.raises(TooManyLinesError):
        study.at(0).play(points[-1])


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 8)), max_size=12), st.booleans())
def test_a_link_carries_the_whole_study(steps, set_up):
    study = Study.of(Game.from_board(board("X O O", size=20, turn=Side.O) if set_up else Board()))
    for ply, choice in steps:
        study = study.at(ply)
        study = study.play(study.shown.board.empty_points()[7 * choice])
    assert Study.from_link(study.link()) == study


def test_a_version_1_link_opens():
    study = Study.from_link("v=1&size=10&x=a1b1&o=c1&turn=o&moves=e5e6&moves=e5f6&line=1&ply=1")
    assert study.game.start == board("X X O", size=10, turn=Side.O)
    assert (lines(study), study.line, study.ply) == (["e5 e6", "e5 f6"], 1, 1)


@pytest.mark.parametrize(
    "link",
    [
        "",
        "v=2&size=15",
        "v=1&size=19",
        "v=1&size=15&moves=h8h8",
        "v=1&size=15&moves=h8i",
        "v=1&size=15&line=1",
        "v=1&size=15" + "&moves=h8" * 41,
    ],
)
def test_a_damaged_link_is_refused(link):
    with pytest.raises(LinkError):
        Study.from_link(link)


@given(st.lists(st.sampled_from([*"h8i1&=", "&moves=", "&line=", "&ply=", "&x=", "-"])))
def test_any_link_that_opens_can_be_shown(pieces):
    with suppress(LinkError):
        study = Study.from_link("v=1&size=15" + "".join(pieces))
        assert all(study.branch_ply(line) >= 0 for line in range(1, len(study.lines)))
        assert study.shown.moves == study.game.moves[: study.ply]


def test_the_editor_adds_removes_and_keeps_what_fits_a_smaller_board():
    editor = Editor(Board())
    for name in ("a1", "o15", "b2", "b2"):
        editor = editor.touch(Point.parse(name))
    assert editor.resized(10).board == board("X", size=10)


def test_threats_of_both_sides_are_marked():
    badges = threat_badges(board("X O O O O . .\n. . . . . . .\nO X X X . . .", at="d5"))
    found = {(str(point), side, text) for point, side, text in badges if text != "3"}
    assert found == {("i7", "o", "5"), ("j7", "o", "4"), ("h5", "x", "4"), ("i5", "x", "4")}
