"""What a board shows, in words for a screen reader."""

from collections.abc import Iterable, Iterator

from engine.rules import DIRECTIONS, Board, Point, Side
from engine.shapes import REACH, Shape, pattern_of, shape
from web.py.board.picture import Picture
from web.py.i18n.formats import list_text
from web.py.i18n.language import _

# A move and its reply. A greater change is another position, which is read and not announced.
_MOST_STONES = 2
_LEAST_RUN = 3


def position_text(board: Board) -> str:
    stones = [f"{side.name}: {_names(board.stones(side))}." for side in Side if board.stones(side)]
    return " ".join([_("The arrow keys choose a point, and Enter plays there."), *stones])


def change_text(before: Board, picture: Picture) -> str:
    board = picture.board
    added = (board.x - before.x) | (board.o - before.o)
    removed = (before.x - board.x) | (before.o - board.o)
    if len(added) > _MOST_STONES or len(removed) > _MOST_STONES:
        return ""
    sentences = [_("Taken back: {points}.").format(points=_names(removed))] if removed else []
    for point in sorted(added, key=lambda point: point == picture.last):
        side = Side.X if point in board.x else Side.O
        sentences.append(_("{side} plays {point}.").format(side=side.name, point=point))
        for direction in DIRECTIONS:
            threat = picture.tells_threats and _threat_text(board, point, direction, side)
            sentences.append(threat or _run_text(board, point, direction))
    return " ".join(filter(None, sentences))


def _names(points: Iterable[Point]) -> str:
    return list_text(sorted(points))


def _run_text(board: Board, point: Point, direction: tuple[int, int]) -> str:
    """Only what anyone sees at a glance, so it is no help in a puzzle or against a person."""
    run = board.run(point, direction).points
    return _("In a row: {points}.").format(points=_names(run)) if len(run) >= _LEAST_RUN else ""


def _threat_text(board: Board, point: Point, direction: tuple[int, int], side: Side) -> str:
    own = board.stones(side)
    arms = [list(_arm(board, point, direction, sign, side)) for sign in (-1, 1)]
    stones = [point, *(each for arm in arms for each in arm if each in own)]
    if len(stones) < _LEAST_RUN:
        return ""
    made = shape(pattern_of(*("".join("_X"[each in own] for each in arm) for arm in arms)))
    texts = {
        Shape.OPEN_THREE: _("Open three: {points}."),
        Shape.FOUR: _("Four: {points}."),
        Shape.OPEN_FOUR: _("Open four: {points}."),
    }
    return texts.get(made, "").format(points=_names(stones))


def _arm(
    board: Board, point: Point, direction: tuple[int, int], sign: int, side: Side
) -> Iterator[Point]:
    for distance in range(1, REACH + 1):
        each = point.step(direction, sign * distance)
        if each not in board or board.stone(each) is side.other:
            return
        yield each
