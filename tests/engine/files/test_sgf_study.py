import pytest

from engine import annotations as limits
from engine.annotations import Annotation, Mark, Shape
from engine.files import read_games
from engine.files.sgf_study import read_study
from engine.rules import COLUMNS, Point

H8, I9, G7 = map(Point.parse, ("h8", "i9", "g7"))


def study(text):
    return read_study(read_games(text)[0])


def lines(text):
    return [" ".join(map(str, line.moves)) for line in study(text).lines]


def test_variations_nest_and_those_with_the_same_move_merge():
    text = "(;B[hh](;W[ig](;B[aa])(;B[bb];W[cc]))(;W[gi])(;W[ig];B[bb];W[dd]))"
    assert lines(text) == ["h8 i9 a15", "h8 i9 b14 c13", "h8 g7", "h8 i9 b14 d12"]
    assert study(text).is_whole


def test_comments_and_marks_stay_with_their_position():
    read = study(
        "(;GN[Lesson 1]C[Start];B[hh]C[a \\] b\\\nc\r\nd];C[more]TR[hh:ih]LB[ig:1\\:2]"
        "(;W[ig])(;W[gi]AR[hh:gi]C[<b>ດີ</b>]))"
    )
    marks = (Mark(Shape.TRIANGLE, H8), Mark(Shape.TRIANGLE, Point.parse("i8")))
    assert read.name == "Lesson 1"
    assert read.annotations == {
        (): Annotation("Start"),
        (H8,): Annotation("a ] bc\nd\nmore", (*marks, Mark(Shape.LABEL, I9, text="1:2"))),
        (H8, G7): Annotation("<b>ດີ</b>", (Mark(Shape.ARROW, H8, G7),)),
    }


@pytest.mark.parametrize("bad", ["W[hh]", "B[aa]", "W[]", "W[zz]", "AB[aa]", "W[x]"])
def test_a_variation_that_breaks_the_rule_is_left_out_and_the_rest_opens(bad):
    text = f"(;B[hh](;W[ig])(;{bad};B[bb]C[lost])(;W[gi]))"
    assert lines(text) == ["h8 i9", "h8 g7"]
    assert (study(text).is_whole, study(text).annotations) == (False, {})


def test_variations_follow_a_game_that_starts_later():
    text = "(;B[aa](;W[];B[bb];W[cc]C[here](;B[dd])(;B[ee]))(;W[ff]))"
    assert lines(text) == ["b14 c13 d12", "b14 c13 e11"]
    assert list(study(text).annotations) == [(Point.parse("b14"), Point.parse("c13"))]


def test_what_is_past_a_limit_is_left_out_and_told():
    points = [col + row for col in COLUMNS[:15] for row in COLUMNS[:15]]
    comment = "x" * (limits.LONGEST_COMMENT + 1)
    read = study("(;TR[aa:oo]" + "".join(f"(;B[{at}]C[{comment}])" for at in points) + ")")
    assert (len(read.lines), read.is_whole) == (limits.MOST_LINES, False)
    assert len(read.annotations[()].marks) == limits.MOST_MARKS
    assert limits.within_limits(read.annotations)


def test_another_format_is_its_game_alone():
    assert (lines("h8 i9"), study("h8 i9").is_whole) == (["h8 i9"], True)
