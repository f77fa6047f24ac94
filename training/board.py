"""A compiled stand-in for `engine.position`, driven by tables made from `engine.shapes`.

A *cell* here counts through the rows with one wall between them, and a row of wall at each end.
"""

import numpy as np

from engine.deep.patterns import patterns_by_sights
from engine.rules import SIZES
from engine.shapes import PATTERNS, REACH, Shape, cuts, shape
from engine.views import SIGHT_NUMBERS, SIGHTS
from training.compiling import Record, compiled

AREA = max(SIZES) ** 2
CELLS = (max(SIZES) + 2) * (max(SIZES) + 1) + 1
EMPTY, WALL = 2, 3
# A cell's threats add up over its four lines. FORK or more, below WIN, is a fork.
FOUR, FORK, WIN = 1, 2, 16
MOST_REPLIES = 96

BOARD = np.dtype(
    [
        ("size", "i8"),
        ("end", "i8"),
        ("turn", "i8"),
        ("ply", "i8"),
        ("steps", "i8", 4),
        ("stones", "u1", CELLS),
        # By cell, direction and way (back or ahead), from X's side.
        ("sights", "u1", (CELLS, 4, 2)),
        ("threats", "u1", (2, CELLS)),
        ("moves", "i8", AREA + 1),
        ("stoppers", "i8", MOST_REPLIES),
        ("replaced", "u1", (AREA + 1, 4, 2, REACH)),
    ],
    align=True,
)


def _after(sight: tuple[str, str], colour: int, distance: int) -> int:
    arms = [arm[:distance] for arm in sight]
    own = sight[colour]
    arms[colour] = f"{own[:distance]}X{own[distance + 1 :]}" if distance < len(own) else own
    # What is not a sight comes of playing on a taken point, and is never looked up.
    return SIGHT_NUMBERS.get((arms[0], arms[1]), 0)


def _threat_tables() -> tuple[Record, Record, Record]:
    """By two sights and a colour: the threat, what is left of it after an opposing stone at each
    offset, and whether there is a three."""
    worth = {Shape.FOUR: FOUR, Shape.OPEN_FOUR: FORK, Shape.WIN: WIN}
    threats = np.array([worth.get(shape(pattern), 0) for pattern in range(PATTERNS)], np.uint8)
    threes = np.array([Shape.THREE <= shape(pattern) < Shape.FOUR for pattern in range(PATTERNS)])
    left = threats.repeat(2 * REACH + 1).reshape(PATTERNS, -1)
    for pattern in range(PATTERNS):
        for offset, cut in cuts(pattern):
            left[pattern, offset + REACH] = threats[cut]
    patterns = patterns_by_sights()
    return threats[patterns], left[patterns], threes[patterns]


_AFTER = np.array(
    [[[_after(sight, c, far) for sight in SIGHTS] for far in range(REACH)] for c in (0, 1)],
    np.uint8,
)
_OPEN = np.array([SIGHT_NUMBERS["_" * n, "_" * n] for n in range(REACH + 1)], np.uint8)
_THREATS, _CUT, _THREES = _threat_tables()


@compiled
def cell_at(board: Record, col: int, row: int) -> int:
    return int((row + 1) * (board.size + 1) + col + 1)


@compiled
def clear(board: Record, size: int) -> None:
    board.size, board.turn, board.ply = size, 0, 0
    board.end = cell_at(board, size, size - 1)
    board.steps[0], board.steps[1], board.steps[2], board.steps[3] = 1, size + 1, size + 2, size
    for cell in range(CELLS):
        board.stones[cell] = WALL
        board.threats[0, cell] = board.threats[1, cell] = 0
    for row in range(size):
        down, up = min(row, REACH), min(size - 1 - row, REACH)
        for col in range(size):
            left, right = min(col, REACH), min(size - 1 - col, REACH)
            cell = cell_at(board, col, row)
            board.stones[cell] = EMPTY
            sights = board.sights[cell]
            sights[0, 0], sights[0, 1] = _OPEN[left], _OPEN[right]
            sights[1, 0], sights[1, 1] = _OPEN[down], _OPEN[up]
            sights[2, 0], sights[2, 1] = _OPEN[min(left, down)], _OPEN[min(right, up)]
            sights[3, 0], sights[3, 1] = _OPEN[min(right, down)], _OPEN[min(left, up)]


@compiled
def _see(board: Record, cell: int, direction: int, way: int, sight: int) -> None:
    old, opposite = board.sights[cell, direction, way], board.sights[cell, direction, 1 - way]
    board.sights[cell, direction, way] = sight
    for colour in range(2):
        change = _THREATS[sight, opposite, colour] - _THREATS[old, opposite, colour]
        board.threats[colour, cell] += change


@compiled
def _show(board: Record, cell: int, placed: bool) -> None:
    """Tell the empty cells in sight that a stone has come, or has gone."""
    for direction in range(4):
        for way in range(2):
            step, near = board.steps[direction] * (1 - 2 * way), cell
            for far in range(REACH):
                near += step
                if board.stones[near] == WALL:
                    break
                if board.stones[near] != EMPTY:
                    continue
                if placed:
                    old = board.sights[near, direction, way]
                    board.replaced[board.ply, direction, way, far] = old
                    _see(board, near, direction, way, _AFTER[board.turn, far, old])
                else:
                    _see(
                        board, near, direction, way, board.replaced[board.ply, direction, way, far]
                    )


@compiled
def push(board: Record, cell: int) -> None:
    _show(board, cell, board.stones[cell] == EMPTY)
    board.stones[cell] = board.turn
    board.threats[0, cell] = board.threats[1, cell] = 0
    board.moves[board.ply] = cell
    board.ply += 1
    board.turn = 1 - board.turn


@compiled
def pop(board: Record) -> None:
    board.ply -= 1
    board.turn = 1 - board.turn
    cell = board.moves[board.ply]
    _show(board, cell, board.stones[cell] == EMPTY)
    board.stones[cell] = EMPTY
    for direction in range(4):
        back, ahead = board.sights[cell, direction, 0], board.sights[cell, direction, 1]
        for colour in range(2):
            board.threats[colour, cell] += _THREATS[back, ahead, colour]


@compiled
def worst(board: Record, colour: int) -> int:
    """The greatest threat that this colour has anywhere."""
    found = np.uint8(0)
    for cell in range(CELLS):
        found = max(found, board.threats[colour, cell])
    return int(found)


@compiled
def first_threat(board: Record, colour: int, least: int) -> int:
    cell = 0
    while board.threats[colour, cell] < least:
        cell += 1
    return cell


@compiled
def prepares_four(board: Record, cell: int) -> bool:
    """Whether the mover's stone here makes a three that can become a four."""
    found = False
    for direction in range(4):
        found |= _THREES[
            board.sights[cell, direction, 0], board.sights[cell, direction, 1], board.turn
        ]
    return found


@compiled
def _stoppers(board: Record, threat: int, least: int, stoppers: Record) -> int:
    """Fill in the moves that leave the opponent less than `least` at a cell, and count them."""
    foe, count = 1 - board.turn, 1
    stoppers[0] = threat
    for direction in range(4):
        back, ahead = board.sights[threat, direction, 0], board.sights[threat, direction, 1]
        here = _THREATS[back, ahead, foe]
        others = board.threats[foe, threat] - here
        if here and others < least:
            for far in range(-REACH, REACH + 1):
                if others + _CUT[back, ahead, foe, far + REACH] < least:
                    stoppers[count] = threat + far * board.steps[direction]
                    count += 1
    return count


@compiled
def forced_replies(board: Record, replies: Record) -> int:
    """Fill in the moves that meet a four or a threatened fork, and count them; -1 if free."""
    me, foe = board.turn, 1 - board.turn
    danger = worst(board, foe)
    if danger < FORK:
        return -1
    least = WIN if danger >= WIN else FORK
    count = -1
    for threat in range(board.end):
        if board.threats[foe, threat] < least:
            continue
        if count < 0:
            count = _stoppers(board, threat, least, replies)
            continue
        also, kept = _stoppers(board, threat, least, board.stoppers), 0
        for i in range(count):
            for j in range(also):
                if replies[i] == board.stoppers[j]:
                    replies[kept] = replies[i]
                    kept += 1
        count = kept
    blocks = count
    for cell in range(board.end if least == FORK else 0):
        if board.threats[me, cell] and count < MOST_REPLIES:
            listed = False
            for i in range(blocks):
                listed |= replies[i] == cell
            replies[count] = cell
            count += not listed
    return count
