"""The part of the board that a page of a lesson shows."""

from functools import cache

from puzzles.lessons.claims import Answers, HoldsAt, Room, WinsAt
from puzzles.lessons.lesson import SIZE, Exercise, Goal, Lesson, points
from web.py.board.frame import Frame, in_play


@cache
def step_frame(lesson: Lesson, number: int) -> Frame:
    """Steps that go on with one game share a frame, so that the board keeps still."""
    steps = lesson.steps
    first = max(n for n in range(number + 1) if steps[n].start)
    end = next((n for n in range(number + 1, len(steps)) if steps[n].start), len(steps))
    claims = [claim for step in steps[first:end] for claim in step.claims]
    # The room that a point has is its distance from the edges.
    if any(isinstance(claim, Room) for claim in claims):
        return Frame.whole(SIZE)
    shown = [point for n in range(first, end) for point in in_play(lesson.game_at(n).board)]
    for claim in claims:
        if isinstance(claim, WinsAt | HoldsAt | Answers):
            shown += points(claim.points)
    return Frame.around(SIZE, shown)


@cache
def exercise_frame(exercise: Exercise) -> Frame:
    """The answers have no say in it, so it gives none away."""
    if exercise.goal in (Goal.CENTRE, Goal.TAKE_SIDE):
        return Frame.whole(SIZE)
    board = exercise.start.game.board
    defends = exercise.goal is Goal.DEFEND
    shown = in_play(
        board, builds=defends or exercise.length > 2 or exercise.goal is Goal.OPEN_THREE
    )
    return Frame.around(SIZE, shown + (in_play(board.passed(), builds=True) if defends else []))
