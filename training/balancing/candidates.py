"""Positions that might be balanced openings."""

from collections.abc import Iterator
from random import Random

from engine.network import shipped_network
from engine.openings.balanced import Moves, symmetries
from engine.openings.swap2_player import points_in_contact
from engine.position import Position
from engine.rules import Board, Game, Point, Side
from engine.threats import OutOfWorkError, Solver

_WIDEST = 6
_CHOICES_OF_X, _CHOICES_OF_O = 3, 16
# The search and the trial games find the longer wins.
_LONGEST_WIN = 4
_SOLVER_WORK = 100


def candidates(size: int, stones: int, seed: int, tries: int) -> Iterator[Game]:
    """Groups of stones in contact, clear of the edge. No two are the same opening.

    Those whose shape has already come up elsewhere on the board are kept for the end.
    """
    repeats: dict[Moves, Game] = {}
    placed = set()
    rng, seen = Random(f"{seed} {size} {stones}"), set()
    # In the open, X nearly always leads after so few stones. Only an edge nearby makes up for it.
    margin = 2 if stones < 5 else size // 5
    inner = range(margin, size - margin)
    for _ in range(tries):
        moves: Moves = (Point(rng.choice(inner), rng.choice(inner)),)
        board = Board(size).play(moves[0])
        while len(moves) < stones:
            moves += (_next_stone(board, inner, rng),)
            board = board.play(moves[-1])
        game, place = Game(Board(size), moves, board, None), identity(size, moves, shifted=False)
        if (key := identity(size, moves)) not in seen:
            seen.add(key)
            placed.add(place)
            yield game
        elif place not in placed:
            repeats.setdefault(place, game)
    yield from repeats.values()


def _next_stone(board: Board, inner: range, rng: Random) -> Point:
    """O gets the best of a few points and X the worst, which makes up for moving first."""
    cols, rows = (
        range(max(inner.start, max(along) - _WIDEST + 1), min(inner.stop, min(along) + _WIDEST))
        for along in zip(*board.x, *board.o, strict=True)
    )
    near = [point for point in points_in_contact(board) if point.col in cols and point.row in rows]
    position = Position(board)
    policy = shipped_network()(position).policy
    pick, choices = (min, _CHOICES_OF_X) if board.turn is Side.X else (max, _CHOICES_OF_O)
    return pick(rng.choices(near, k=choices), key=lambda point: policy[position.cell(point)])


def identity(size: int, moves: Moves, *, shifted: bool = True) -> Moves:
    """The same for an opening in any order of moves, turned or mirrored.

    With `shifted` it is the same anywhere, except for three stones, which make too few shapes.
    """

    def form(image: Moves) -> Moves:
        if shifted and len(image) > 3:
            left, bottom = map(min, zip(*image, strict=True))
            image = tuple(point.step((-left, -bottom)) for point in image)
        return (*sorted(image[::2]), *sorted(image[1::2]))

    return min(map(form, symmetries(size, moves)))


def first_impression(game: Game) -> float:
    """The network's value, for X."""
    value = shipped_network()(Position(game.board)).value
    return -value if len(game.moves) % 2 else value


def is_quiet(board: Board) -> bool:
    """Whether neither side has a three, or a quick win by threats if it is given the move."""
    for position in map(Position, (board, board.passed())):
        try:
            solver = Solver(position, threes=True)
            if position.fours(position.turn) or solver.shortest(_LONGEST_WIN, _SOLVER_WORK):
                return False
        except OutOfWorkError:
            return False
    return True
