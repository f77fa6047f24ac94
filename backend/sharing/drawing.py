"""A position as a PNG. The board fills the middle square, which is all that some apps show."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageDraw

from backend.http.crawlers import PICTURE_SIZE
from engine.rules import Board, Point, Side

PAGE_COLOUR, _PAPER, _BORDER, TEXT_COLOUR = "#f3efe6", "#fffdf6", "#ddd6c6", "#25282e"
# Beside the board, around the letters of "Caro".
NAME_BOX = (16, 115, 292, 515)
_RULING, _EDGE, _HIGHLIGHT, _X, _O = "#b7cde2", "#7394b6", "#ffe594", "#cb2f26", "#1f5fc4"
_MEDALS = "#c5ccd6", "#f5c542", "#d99a62"
_CARD = 582
_CORNER = 28
# Pillow draws no smooth edges, so all is drawn this much larger and then reduced.
_FINER = 3
# A whole large board is a blur in a thumbnail, so the picture closes in on the stones.
_FEWEST_LINES = 9

_Place = tuple[float, float]


class Scene(NamedTuple):
    size: int
    x: tuple[str, ...]
    o: tuple[str, ...]
    last: str | None = None

    @classmethod
    def after(cls, size: int, moves: tuple[str, ...]) -> "Scene":
        return cls(size, moves[::2], moves[1::2], moves[-1] if moves else None)


class Podium(NamedTuple):
    """It stands for any tournament."""

    # Of second place, first and third.
    heights: tuple[float, ...] = (1.0, 1.5, 0.65)


# With None it is the game's emblem, which nobody could take for a position.
Subject: TypeAlias = Scene | Podium | None


class _Pen:
    """Draws with round ends, in units of `unit` pixels."""

    def __init__(self, image: Image.Image, unit: float) -> None:
        self._draw, self._unit = ImageDraw.Draw(image), unit

    def disc(self, centre: _Place, radius: float, colour: str) -> None:
        self._draw.circle([self._unit * each for each in centre], self._unit * radius, colour)

    def line(self, start: _Place, end: _Place, width: float, colour: str) -> None:
        ends = [self._unit * each for each in (*start, *end)]
        self._draw.line(ends, colour, round(self._unit * width))
        for place in (start, end):
            self.disc(place, width / 2, colour)

    def block(self, corner: _Place, opposite: _Place, colour: str) -> None:
        """Its top corners are round."""
        box = [round(self._unit * each) for each in (*corner, *opposite)]
        self._draw.rounded_rectangle(
            box, self._unit / 8, colour, corners=(True, True, False, False)
        )

    def cross(self, centre: _Place, size: float = 1) -> None:
        (x, y), arm = centre, 0.26 * size
        for slope in (arm, -arm):
            self.line((x - arm, y - slope), (x + arm, y + slope), 0.16 * size, _X)

    def ring(self, centre: _Place, size: float = 1, inside: str = _PAPER, ink: str = _O) -> None:
        self.disc(centre, 0.38 * size, ink)
        self.disc(centre, 0.23 * size, inside)


def draw(scene: Subject) -> bytes:
    card = Image.new("RGB", (_CARD * _FINER,) * 2, _PAPER)
    if isinstance(scene, Scene):
        _position(card, scene)
    elif scene:
        _podium(card, scene)
    else:
        _emblem(card)
    picture = _background().copy()
    corner = ((picture.width - _CARD) // 2, (picture.height - _CARD) // 2)
    picture.paste(card.reduce(_FINER), corner, _card_shape())
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _position(card: Image.Image, scene: Scene) -> None:
    board = Board.set_up(scene.size, map(Point.parse, scene.x), map(Point.parse, scene.o), Side.X)
    corner, lines = window(scene.size, [*board.x, *board.o] or [board.centre])
    pen = _Pen(card, card.width / (lines + 0.4))

    def at(point: Point) -> _Place:
        return point.col - corner.col + 0.7, lines - (point.row - corner.row) - 0.3

    far = scene.size - 1
    # The rule counts the edge as a block, so it must stand out from the other lines.
    for indices, width, colour in ((range(scene.size), 0.035, _RULING), ((0, far), 0.07, _EDGE)):
        for index in indices:
            pen.line(at(Point(index, 0)), at(Point(index, far)), width, colour)
            pen.line(at(Point(0, index)), at(Point(far, index)), width, colour)
    marked = {Point.parse(scene.last)} if scene.last else set()
    for run in board.long_runs():
        if run.wins:
            marked.update(run.points)
            pen.line(at(run.points[0]), at(run.points[-1]), 0.96, _HIGHLIGHT)
    for point in marked:
        pen.disc(at(point), 0.48, _HIGHLIGHT)
    for point in board.x:
        pen.cross(at(point))
    for point in board.o:
        pen.ring(at(point), inside=_HIGHLIGHT if point in marked else _PAPER)


def window(size: int, stones: Sequence[Point]) -> tuple[Point, int]:
    """The lowest corner and the width of a square with every stone, and some room around."""
    spans = [(min(values), max(values)) for values in zip(*stones, strict=True)]
    lines = min(size, max(_FEWEST_LINES, *(high - low + 3 for low, high in spans)))
    col, row = (max(0, min(size - lines, (low + high + 1 - lines) // 2)) for low, high in spans)
    return Point(col, row), lines


def _emblem(card: Image.Image) -> None:
    pen = _Pen(card, card.width / 3.7)
    for offset in (0.35, 1.35, 2.35, 3.35):
        pen.line((offset, 0), (offset, 4), 0.03, _RULING)
        pen.line((0, offset), (4, offset), 0.03, _RULING)
    pen.cross((1.35, 1.35), 1.55)
    pen.ring((2.35, 2.35), 1.55)


def _podium(card: Image.Image, podium: Podium) -> None:
    pen, floor = _Pen(card, card.width / 4), 3.3
    for step, (height, colour) in enumerate(zip(podium.heights, _MEDALS, strict=True)):
        middle, top = 0.9 + 1.1 * step, floor - height
        pen.block((middle - 0.52, top), (middle + 0.52, floor), colour)
        if step == 1:
            pen.cross((middle, top - 0.58), 1.4)
        else:
            pen.ring((middle, top - 0.46))
    pen.line((0.25, floor), (3.75, floor), 0.06, _EDGE)


@cache
def _card_shape() -> Image.Image:
    shape = Image.new("L", (_CARD * _FINER,) * 2)
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, *shape.size), _CORNER * _FINER, 255)
    return shape.reduce(_FINER)


@cache
def _background() -> Image.Image:
    width, height = PICTURE_SIZE
    image = Image.new("RGB", (width * _FINER, height * _FINER), PAGE_COLOUR)
    left, top = (width - _CARD) // 2, (height - _CARD) // 2
    frame = [_FINER * each for each in (left - 3, top - 3, left + _CARD + 3, top + _CARD + 6)]
    ImageDraw.Draw(image).rounded_rectangle(frame, (_CORNER + 3) * _FINER, _BORDER)
    pen, middle = _Pen(image, _FINER), height / 2
    _name(pen, 42, middle)
    pen.cross((width - 206, middle), 124)
    pen.ring((width - 96, middle), 124, PAGE_COLOUR)
    return image.reduce(_FINER)


def _name(pen: _Pen, left: float, y: float) -> None:
    """The letters of "Caro", from rings and lines, so that a server needs no font."""
    pen.disc((left + 38, y), 38, TEXT_COLOUR)
    pen.disc((left + 38, y), 25, PAGE_COLOUR)
    pen.disc((left + 70, y), 25, PAGE_COLOUR)
    for end in (-24.5, 24.5):
        pen.disc((left + 57.5, y + end), 6.5, TEXT_COLOUR)
    y += 10
    pen.ring((left + 97, y), 74, PAGE_COLOUR, TEXT_COLOUR)
    pen.line((left + 120, y - 22), (left + 120, y + 22), 12, TEXT_COLOUR)
    pen.line((left + 142, y - 22), (left + 142, y + 22), 12, TEXT_COLOUR)
    bend = [(142, -2), (145, -12), (151, -19), (158, -22), (164, -22)]
    for (x1, y1), (x2, y2) in pairwise(bend):
        pen.line((left + x1, y + y1), (left + x2, y + y2), 12, TEXT_COLOUR)
    pen.ring((left + 200, y), 74, PAGE_COLOUR, TEXT_COLOUR)
