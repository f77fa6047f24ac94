"""Boards drawn as text, and a slow, plain reading of the rule to check the quick code against."""

from random import Random

from engine.rules import DIRECTIONS, Board, Game, Point, Side


def board(diagram, *, size=15, turn=Side.X, at="a1"):
    """The diagram's bottom left corner lies on `at`. Other marks than X and O are empty points."""
    stones = [marks(diagram, mark, at=at) for mark in "XO"]
    return Board.set_up(size, *stones, turn)


def marks(diagram, mark, *, at="a1"):
    corner = Point.parse(at)
    rows = reversed([row.split() for row in diagram.strip().splitlines()])
    return {
        Point(corner.col + col, corner.row + row)
        for row, cells in enumerate(rows)
        for col, cell in enumerate(cells)
        if cell == mark
    }


def placements(line, size):
    """A line such as `|_XXXX__` laid in all eight directions, as (board, its points from 1).

    A line that starts with `|` starts at the edge. Others are laid near each edge in turn.
    """
    stones = line.removeprefix("|")
    for across, up in [*DIRECTIONS, *((-a, -u) for a, u in DIRECTIONS)]:
        for margin in (0,) if line.startswith("|") else (1, size - len(stones) - 1):
            first = {1: margin, 0: size // 2, -1: size - 1 - margin}
            start = Point(first[across], first[up])
            points = {i + 1: start.step((across, up), i) for i in range(len(stones))}
            x, o = ([points[i + 1] for i, s in enumerate(stones) if s == mark] for mark in "XO")
            yield Board.set_up(size, x, o, Side.X), points


def wins_at(board, point, side):
    return any(run.wins for run in board.put(point, side).runs_through(point))


def winning_points(board, side):
    near = {
        stone.step(direction, sign)
        for stone in board.stones(side)
        for direction in DIRECTIONS
        for sign in (-1, 1)
    }
    return {point for point in near if board.is_empty(point) and wins_at(board, point, side)}


def scramble(seed, *, size=10, stones=24, spread=7):
    """An undecided board with its stones crowded into a square, which may touch the edges."""
    rng = Random(seed)
    left, bottom = (rng.randint(0, size - spread) for _ in range(2))
    points = [Point(left + col, bottom + row) for col in range(spread) for row in range(spread)]
    game = Game.new(size)
    for point in rng.sample(points, stones):
        if not game.play(point).outcome:
            game = game.play(point)
    return game.board
