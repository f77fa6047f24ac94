"""When two puzzles are the same."""

from base64 import b32encode
from hashlib import sha256
from itertools import product

from engine.rules import Board

_ID_LETTERS = 10


def puzzle_id(board: Board) -> str:
    """The same for a position that is turned, mirrored, shifted, or has its colours swapped."""
    stones = [(*point, point in board.stones(board.turn)) for point in board.x | board.o]
    forms = []
    for across, up, turned in product((1, -1), (1, -1), (False, True)):
        moved = [
            (across * row, up * col, own) if turned else (across * col, up * row, own)
            for col, row, own in stones
        ]
        left, bottom = (min((stone[axis] for stone in moved), default=0) for axis in (0, 1))
        forms.append(sorted((col - left, row - bottom, own) for col, row, own in moved))
    digest = sha256(bytes(number for stone in min(forms) for number in stone)).digest()
    return b32encode(digest).decode().lower()[:_ID_LETTERS]
