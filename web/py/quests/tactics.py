"""What one side did in a game, read from its moves by the rule."""

from collections.abc import Iterator

from engine.rules import DIRECTIONS, Board, Game, Point, Run, Side


def own_moves(game: Game, side: Side) -> Iterator[tuple[Board, Point]]:
    """Each move of `side`, with the board before it."""
    board = game.start
    for point in game.moves:
        if board.turn is side:
            yield board, point
        board = board.play(point)


def winning_lines(game: Game, side: Side) -> list[Run]:
    return [run for run in game.board.long_runs() if run.wins and run.side is side]


def touches_edge(board: Board, line: Run) -> bool:
    """Whether the edge blocks an end of the line."""
    first, second, *_rest, last = line.points
    direction = (second.col - first.col, second.row - first.row)
    return first.step(direction, -1) not in board or last.step(direction) not in board


def blocks_four(board: Board, point: Point) -> bool:
    """Whether the opponent would have won on the point that the side to move takes."""
    return _wins_at(board, point, board.turn.other)


def closes_far_end(board: Board, point: Point) -> bool:
    """Whether the move leaves the opponent's winning point free, and makes its five a dead one."""
    foe = board.turn.other
    for direction in DIRECTIONS:
        for sign in (1, -1):
            five = {point.step(direction, sign * distance) for distance in range(1, 6)}
            gaps = five - board.stones(foe)
            if len(gaps) != 1 or not board.is_empty(gap := gaps.pop()):
                continue
            if _wins_at(board, gap, foe) and not _wins_at(board.play(point), gap, foe):
                return True
    return False


def _wins_at(board: Board, point: Point, side: Side) -> bool:
    return any(run.wins for run in board.put(point, side).runs_through(point))
