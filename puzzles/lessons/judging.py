"""Rules on a move in an exercise, and finds the play that shows why.

A puzzle's judge looks as deep as its work allows, and so needs the worker. This one looks only a
few moves ahead, which is enough for the lessons, so it can answer at once on the page's thread.
"""

from enum import Enum
from typing import NamedTuple

from engine.position import Position
from engine.rules import DIRECTIONS, Board, Game, Outcome, Point, Side
from engine.shapes import Shape
from engine.slices import finish
from engine.threats import Win, forced_replies, last_stand
from puzzles.lessons.lesson import Exercise, Goal, points
from puzzles.proving import Allowance, Prover

# The longest win that a defence must stop. The tests show that no exercise hides a longer one.
LONGEST_THREAT = 5
# A win that takes up to so many moves too long is told apart from a failure.
_SLACK = 2


class Verdict(Enum):
    SOLVED = "solved"
    GO_ON = "go-on"
    SLOWER = "slower"
    DEAD_FIVE = "dead-five"
    NO_WIN = "no-win"
    HELD = "held"
    LOSES = "loses"
    NEAR_END = "near-end"
    NO_FOUR = "no-four"
    NOT_OPEN = "not-open"
    NO_THREE = "no-three"
    OFF_CENTRE = "off-centre"
    X_WINS = "x-wins"

    @property
    def is_right(self) -> bool:
        return self in (Verdict.SOLVED, Verdict.GO_ON)


class Ruling(NamedTuple):
    verdict: Verdict
    frames: tuple[Game, ...]
    """The game after the move, then after each move of what follows from it."""


def moves_left(exercise: Exercise, game: Game) -> int:
    return exercise.length - (len(game.moves) + 1) // 2


def judge(exercise: Exercise, game: Game, point: Point) -> Ruling:
    """`game` has come from the exercise's start by right moves and the replies to them."""
    after = game.play(point)
    if after.outcome:
        return _ruling(Verdict.SOLVED, after)
    match exercise.goal:
        case Goal.WIN:
            return _attack(after, moves_left(exercise, after))
        case Goal.DEFEND | Goal.FAR_END:
            return _defence(after, far_end=exercise.goal is Goal.FAR_END)
        case Goal.FOUR if _threatens_to_win(after):
            return _ruling(Verdict.SOLVED, after)
        case Goal.FOUR:
            return _dead_end(after) or _ruling(Verdict.NO_FOUR, after)
        case Goal.OPEN_THREE:
            return _three(after)
        case Goal.CENTRE:
            return _centre(after)
        case Goal.TAKE_SIDE:
            raise ValueError("this exercise asks for a side, not a move")


def judge_side(exercise: Exercise, side: Side) -> Ruling:
    frames = _ruling(Verdict.SOLVED, exercise.start.game, *points(exercise.line)).frames
    if frames[-1].outcome is Outcome.won_by(side):
        return Ruling(Verdict.SOLVED, frames)
    return Ruling(Verdict.LOSES if side is Side.X else Verdict.X_WINS, frames)


def right_move(exercise: Exercise, game: Game) -> Point:
    if not game.moves:
        return points(exercise.answers)[0]
    prover = Prover(game.board)
    if exercise.goal is Goal.WIN:
        length = moves_left(exercise, game)
        win = _shortest(prover, length, exact=length)
        assert win, "the move before was right"
        return prover.position.point(win.move)
    moves = map(prover.position.point, _likely_moves(prover.position))
    return next(move for move in moves if judge(exercise, game, move).verdict.is_right)


def _ruling(verdict: Verdict, after: Game, *line: Point) -> Ruling:
    frames = [after]
    for point in line:
        frames.append(frames[-1].play(point))
    return Ruling(verdict, tuple(frames))


def _attack(after: Game, left: int) -> Ruling:
    """`left` moves remain after this one."""
    if loss := _loss(after):
        return loss
    reply, needed = _longest_resistance(after.board, left)
    if needed and needed <= left:
        return _ruling(Verdict.GO_ON, after, reply)
    if dead_end := _dead_end(after):
        return dead_end
    if needed:
        return _ruling(Verdict.SLOWER if left else Verdict.NO_WIN, after)
    five = _dead_five(after.board.play(reply), after.moves[-1])
    return _ruling(Verdict.HELD if left else Verdict.NO_WIN, after, reply, *five)


def _longest_resistance(board: Board, left: int) -> tuple[Point, int]:
    """O's best reply, and the moves that X then needs; 0 if that is well over `left`."""
    prover = Prover(board)
    position, needs = prover.position, {}
    for reply in _likely_moves(position) or [last_stand(position)]:
        position.push(reply)
        win = _shortest(prover, left + _SLACK, exact=left)
        position.pop()
        if not win:
            return position.point(reply), 0
        needs[position.point(reply)] = win.length
    return max(needs.items(), key=lambda item: item[1])


def _defence(after: Game, *, far_end: bool) -> Ruling:
    if loss := _loss(after):
        return loss
    point, before = after.moves[-1], after.until(len(after.moves) - 1).board
    if far_end and before.passed().play(point).outcome_after(point):
        return _ruling(Verdict.NEAR_END, after)
    if _threatens_to_win(after):
        # A counter-four only gains time. The danger may still be there once it is answered.
        position = Position(after.board)
        for reply in map(position.point, position.saves()):
            if _shortest(Prover(after.board.play(reply).passed()), LONGEST_THREAT):
                return _ruling(Verdict.GO_ON, after, reply)
        return _ruling(Verdict.SOLVED, after)
    position = Position(before)
    for win in map(position.point, position.cells(position.wins(1 - position.turn))):
        if win != point:
            return _ruling(Verdict.SOLVED, after, win)
    return _ruling(Verdict.SOLVED, after)


def _three(after: Game) -> Ruling:
    position = Position(after.until(len(after.moves) - 1).board)
    point = after.moves[-1]
    made = position.shapes(position.cell(point), position.turn)
    if Shape.OPEN_THREE in made:
        return _ruling(Verdict.SOLVED, after)
    if Shape.THREE not in made:
        return _ruling(Verdict.NO_THREE, after)
    again = Game.from_board(after.board.passed())
    position = Position(again.board)
    four = min(
        map(position.point, position.cells(position.fours(position.turn))),
        key=lambda near: abs(near.col - point.col) + abs(near.row - point.row),
    )
    position.push(position.cell(four))
    shown = _ruling(Verdict.NOT_OPEN, again.play(four), position.point(position.saves()[0]))
    return Ruling(shown.verdict, (after, *shown.frames))


def _centre(after: Game) -> Ruling:
    def distance(point: Point) -> int:
        return sum((2 * along + 1 - after.size) ** 2 for along in point)

    nearest = min(map(distance, after.board.empty_points()))
    is_central = distance(after.moves[-1]) <= nearest
    return _ruling(Verdict.SOLVED if is_central else Verdict.OFF_CENTRE, after)


def _loss(after: Game) -> Ruling | None:
    """O's forced win, played out."""
    prover = Prover(after.board)
    if not _shortest(prover, LONGEST_THREAT):
        return None
    return _ruling(Verdict.LOSES, after, *map(prover.position.point, prover.line()))


def _dead_end(after: Game) -> Ruling | None:
    """The dead five that the move makes, or that is all that it threatens."""
    point, board = after.moves[-1], after.board
    if any(run.is_dead_five for run in board.runs_through(point)):
        return _ruling(Verdict.DEAD_FIVE, after)
    if not _threatens_to_win(after) and (five := _dead_five(board.passed(), point)):
        return Ruling(Verdict.DEAD_FIVE, (after, Game.from_board(board.passed(), five)))
    return None


def _dead_five(board: Board, through: Point) -> list[Point]:
    """A move, if there is one, that makes this stone part of a dead five and does not win."""
    for direction in DIRECTIONS:
        run = board.run(through, direction).points
        for point in (run[0].step(direction, -1), run[-1].step(direction)):
            if board.is_empty(point):
                made = board.play(point)
                if made.run(point, direction).is_dead_five and not made.outcome_after(point):
                    return [point]
    return []


def _threatens_to_win(after: Game) -> bool:
    position = Position(after.board)
    return bool(position.wins(1 - position.turn))


def _likely_moves(position: Position) -> list[int]:
    """Every move that does not lose at once, those most in the opponent's way first."""
    forced, foe = forced_replies(position), 1 - position.turn
    moves = position.empty_cells() if forced is None else forced
    return sorted(moves, key=lambda cell: sorted(position.shapes(cell, foe))[::-1], reverse=True)


def _shortest(prover: Prover, length: int, exact: int = 0) -> Win | None:
    """The quickest win within `length`. Up to `exact`, it may have quiet moves."""
    for limit in range(1, length + 1):
        # Lessons are small: the tests judge each of their moves, so this is never used up.
        if win := finish(prover.find(limit, limit if limit <= exact else 0, Allowance(10**6))):
            return win
    return None
