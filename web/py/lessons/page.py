"""One page of a lesson, a step or an exercise, as it stands."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from engine.reasons import explain
from engine.rules import Game, Point, Side
from puzzles.lessons.claims import Answers, Claim, HoldsAt, Makes, Room, WinsAt
from puzzles.lessons.judging import Ruling, Verdict, judge, judge_side, right_move
from puzzles.lessons.lesson import Exercise, Goal, Lesson, Step, points
from web.py.board.frame import Frame
from web.py.board.picture import Badge, Picture, Stroke
from web.py.lessons.framing import exercise_frame, step_frame


@dataclass(frozen=True)
class LessonPage:
    lesson: Lesson
    number: int
    """Counted from 0, through the steps and then the exercises."""
    frames: tuple[Game, ...]
    """The position on the board, then those that are still to be shown, a move at a time."""
    ruling: Ruling | None = None
    """On the player's latest move."""
    asked: Game | None = None
    """Where that move was played, and where a retry starts."""
    hint: Point | None = None

    @classmethod
    def open(cls, lesson: Lesson, number: int, *, replay: bool = True) -> LessonPage:
        """With `replay`, the moves of a step come one at a time."""
        if number >= len(lesson.steps):
            return cls(lesson, number, (lesson.exercises[number - len(lesson.steps)].start.game,))
        game, step = lesson.game_at(number), lesson.steps[number]
        last = len(game.moves)
        first = last - len(points(step.moves)) + (step.start is None) if replay else last
        return cls(lesson, number, tuple(map(game.until, range(min(first, last), last + 1))))

    @property
    def game(self) -> Game:
        return self.frames[0]

    @property
    def index(self) -> int:
        """Which exercise this is, from 0. It is negative on a step."""
        return self.number - len(self.lesson.steps)

    @property
    def content(self) -> Step | Exercise:
        lesson = self.lesson
        return lesson.steps[self.number] if self.index < 0 else lesson.exercises[self.index]

    @property
    def is_moving(self) -> bool:
        return len(self.frames) > 1

    @property
    def is_solved(self) -> bool:
        return self.ruling is not None and self.ruling.verdict is Verdict.SOLVED

    @property
    def is_wrong(self) -> bool:
        return self.ruling is not None and not self.ruling.verdict.is_right

    @property
    def is_about_sides(self) -> bool:
        return isinstance(self.content, Exercise) and self.content.goal is Goal.TAKE_SIDE

    @property
    def wants_move(self) -> bool:
        is_waiting = not (self.is_moving or self.is_solved or self.is_wrong)
        return self.index >= 0 and is_waiting and not self.is_about_sides

    def advanced(self) -> LessonPage:
        return replace(self, frames=self.frames[1:])

    def played(self, point: Point) -> LessonPage:
        ruling = judge(self.lesson.exercises[self.index], self.game, point)
        return LessonPage(self.lesson, self.number, ruling.frames, ruling, self.game)

    def took(self, side: Side) -> LessonPage:
        ruling = judge_side(self.lesson.exercises[self.index], side)
        return LessonPage(self.lesson, self.number, ruling.frames, ruling, self.game)

    def retried(self) -> LessonPage:
        return LessonPage(self.lesson, self.number, (self.asked or self.game,))

    def hinted(self) -> LessonPage:
        page = self.retried() if self.is_wrong else self
        return replace(page, hint=right_move(self.lesson.exercises[self.index], page.game))

    @property
    def frame(self) -> Frame:
        if isinstance(content := self.content, Exercise):
            return exercise_frame(content)
        return step_frame(self.lesson, self.number)

    @cached_property
    def picture(self) -> Picture:
        picture = Picture.of(self.game, Side.X if self.wants_move else None)
        picture = replace(picture, frame=self.frame)
        if self.is_moving:
            return picture
        strokes = picture.strokes
        marks: dict[Point, Badge] = {}
        if isinstance(step := self.content, Step):
            # Where two claims mark one point, the later one shows.
            marks = {badge.point: badge for claim in step.claims for badge in _badges(claim)}
            if any(isinstance(claim, Makes) for claim in step.claims):
                strokes += _lines_of_last_move(self.game)
        elif self.is_solved and not strokes:
            strokes += _lines_of_last_move(self.game)
        return replace(picture, strokes=strokes, badges=tuple(marks.values()), hint=self.hint)


def _badges(claim: Claim) -> Iterator[Badge]:
    match claim:
        case WinsAt():
            yield from (Badge(point, claim.side.value, "!") for point in points(claim.points))
        case HoldsAt() | Answers():
            yield from (Badge(point, "rank", "✓") for point in points(claim.points))
        case Room():
            yield Badge(Point.parse(claim.point), "rank", str(claim.fives))


def _lines_of_last_move(game: Game) -> tuple[Stroke, ...]:
    hint = explain(game.until(len(game.moves) - 1).board, game.moves[-1])
    return Picture(game.board).with_hint(hint).strokes
