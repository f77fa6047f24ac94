"""A puzzle's themes, read from its solution."""

from collections.abc import Iterator, Sequence
from itertools import product

from engine.position import Position
from engine.rules import DIRECTIONS, Board, Game, Point, Run, Side
from engine.shapes import Shape
from engine.threats import forced_replies
from puzzles.puzzle import Theme

_BOTH_WAYS = (*DIRECTIONS, *((-across, -up) for across, up in DIRECTIONS))


def themes_of_win(board: Board, line: Sequence[Point]) -> tuple[Theme, ...]:
    """`line` is the solution against the longest resistance, up to the winning stone."""
    game = Game.from_board(board, line)
    found = {*_finish(game), *_method(game)}
    for ply, move in enumerate(line):
        before = game.until(ply).board
        found.update(_far_end(before, move))
        if ply % 2 == 0:
            found.update(_decoys(before))
    return _in_order(found)


def themes_of_defence(board: Board, move: Point) -> tuple[Theme, ...]:
    found = {Theme.DEFENCE, *_decoys(board), *_far_end(board, move)}
    position = Position(board)
    if Shape.FOUR in position.shapes(position.cell(move), position.turn):
        found.add(Theme.COUNTER_FOUR)
    return _in_order(found)


def _in_order(themes: set[Theme]) -> tuple[Theme, ...]:
    return tuple(theme for theme in Theme if theme in themes)


def _method(game: Game) -> Iterator[Theme]:
    """What kinds of threat the winner makes and meets."""
    if len(game.moves) == 1:
        yield Theme.FIVE
    position = Position(game.start)
    me, all_fours = position.turn, True
    for ply in range(0, len(game.moves) - 1, 2):
        cell = position.cell(game.moves[ply])
        pressed, made = position.wins(1 - me), position.shapes(cell, me)
        fours, threes = made.count(Shape.FOUR), made.count(Shape.OPEN_THREE)
        if Shape.OPEN_FOUR in made:
            # Most longer wins end with one too.
            if len(game.moves) == 3:
                yield Theme.OPEN_FOUR
        elif fours + threes > 1:
            yield (Theme.THREE_THREE, Theme.FOUR_THREE, Theme.FOUR_FOUR)[min(fours, 2)]
        if fours and (pressed or position.forks(1 - me)):
            yield Theme.COUNTER_FOUR
        position.push(cell)
        all_fours = all_fours and bool(position.wins(me))
        if not pressed and forced_replies(position) is None:
            yield Theme.QUIET_MOVE
        position.push(position.cell(game.moves[ply + 1]))
    if len(game.moves) > 3:
        yield Theme.FOURS if all_fours else Theme.THREES


def _finish(game: Game) -> Iterator[Theme]:
    """An overline counts only where nothing else wins."""
    runs = [run for run in game.board.runs_through(game.moves[-1]) if run.wins]
    if all(len(run.points) > 5 for run in runs):
        yield Theme.OVERLINE


def _decoys(board: Board) -> Iterator[Theme]:
    """Points where the side to move seems to win, and would only make a dead five."""
    for run in _dead_fives_in_waiting(board, board.turn):
        yield Theme.DEAD_FIVE
        if _meets_edge(board, run):
            yield Theme.EDGE


def _far_end(board: Board, move: Point) -> Iterator[Theme]:
    """Whether the move turns a winning point of the opponent into a dead five."""
    foe = board.turn.other
    after = board.play(move)
    for direction in _BOTH_WAYS:
        five = [move.step(direction, i) for i in range(1, 6)]
        if run := _dead_five(after, foe, five):
            yield Theme.FAR_END
            if _meets_edge(board, run):
                yield Theme.EDGE


def _dead_fives_in_waiting(board: Board, side: Side) -> Iterator[Run]:
    stones = board.stones(side)
    for stone, direction in product(stones, _BOTH_WAYS):
        # With one gap, one end of the five or the other has two stones in a row.
        if stone.step(direction) in stones and (
            run := _dead_five(board, side, [stone.step(direction, i) for i in range(5)])
        ):
            yield run


def _dead_five(board: Board, side: Side, five: list[Point]) -> Run | None:
    """The dead five that one more stone would make on these points."""
    gaps = [point for point in five if point not in board.stones(side)]
    if len(gaps) != 1 or not board.is_empty(gaps[0]):
        return None
    run = board.put(gaps[0], side).run(gaps[0], _direction(five))
    return run if run.is_dead_five else None


def _direction(points: Sequence[Point]) -> tuple[int, int]:
    return points[1].col - points[0].col, points[1].row - points[0].row


def _meets_edge(board: Board, run: Run) -> bool:
    direction = _direction(run.points)
    ends = run.points[0].step(direction, -1), run.points[-1].step(direction)
    return any(end not in board for end in ends)
