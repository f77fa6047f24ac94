"""Comments and marks on the positions of a study, and the limits of a study's size."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, TypeAlias

from engine.rules import Board, Point

MOST_LINES = 200
# A move that several lines share counts once.
MOST_MOVES = 16_000
LONGEST_NAME = 100
LONGEST_COMMENT = 2000
LONGEST_LABEL = 4
MOST_MARKS = 100
# In the whole study.
MOST_CHARACTERS_IN_ALL = 50_000
MOST_MARKS_IN_ALL = 5000


class Shape(Enum):
    TRIANGLE = "triangle"
    SQUARE = "square"
    CIRCLE = "circle"
    CROSS = "cross"
    LABEL = "label"
    ARROW = "arrow"
    LINE = "line"


class Mark(NamedTuple):
    shape: Shape
    point: Point
    end: Point | None = None
    """Of an arrow or a line."""
    text: str = ""
    """Of a label."""

    def fits(self, board: Board) -> bool:
        has_end = self.end is not None and self.end != self.point and self.end in board
        return (
            self.point in board
            and (has_end if self.shape in (Shape.ARROW, Shape.LINE) else self.end is None)
            and bool(self.text) == (self.shape is Shape.LABEL)
            and self.text == tidy_line(self.text, LONGEST_LABEL)
        )


@dataclass(frozen=True)
class Annotation:
    comment: str = ""
    marks: tuple[Mark, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.comment or self.marks)


# By the moves that lead to the position.
Annotations: TypeAlias = Mapping[tuple[Point, ...], Annotation]


def within_limits(annotations: Annotations) -> bool:
    characters = [len(each.comment) for each in annotations.values()]
    marks = [len(each.marks) for each in annotations.values()]
    return (
        max(characters, default=0) <= LONGEST_COMMENT
        and sum(characters) <= MOST_CHARACTERS_IN_ALL
        and max(marks, default=0) <= MOST_MARKS
        and sum(marks) <= MOST_MARKS_IN_ALL
    )


def tidy_comment(text: str) -> str:
    """It keeps its line breaks, and loses other control characters."""
    lines = "\n".join(text.replace("\t", " ").splitlines())
    return re.sub("[\0-\t\v-\x1f\x7f]", "", lines.encode(errors="ignore").decode()).strip()


def tidy_line(text: str, longest: int) -> str:
    return " ".join(tidy_comment(text).split())[:longest].rstrip()
