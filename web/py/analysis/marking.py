"""Putting marks on the board, and taking them off."""

from dataclasses import dataclass, replace
from string import ascii_uppercase

from engine.annotations import Mark, Shape
from engine.rules import Point

Marks = tuple[Mark, ...]


@dataclass(frozen=True)
class Pen:
    shape: Shape = Shape.TRIANGLE
    start: Point | None = None
    """Of an arrow that waits for its end."""

    def touch(self, marks: Marks, point: Point) -> tuple["Pen", Marks]:
        if self.shape is Shape.LABEL:
            used = {mark.text for mark in marks}
            letter = next((each for each in ascii_uppercase if each not in used), "?")
            return self, toggled(marks, Mark(self.shape, point, text=letter))
        if self.shape is not Shape.ARROW:
            return self, toggled(marks, Mark(self.shape, point))
        if self.start and self.start != point:
            marks = toggled(marks, Mark(self.shape, self.start, point))
        return replace(self, start=None if self.start else point), marks


def toggled(marks: Marks, mark: Mark) -> Marks:
    """The mark takes the place of another there, or takes off one of its own shape."""
    there = [each for each in marks if (each.point, each.end) == (mark.point, mark.end)]
    rest = tuple(each for each in marks if each not in there)
    return rest if any(each.shape is mark.shape for each in there) else (*rest, mark)
