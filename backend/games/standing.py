"""A rating in games, and the limits that keep throwaway accounts from lifting it."""

from dataclasses import dataclass, replace

from backend.rooms.clock import DAY
from backend.wire.elo import DAILY_RISE, GUARDED_FROM, Rating


@dataclass(frozen=True)
class Standing(Rating):
    """`day_start` is the rating as `day` began. That is the day of the latest game."""

    established: bool = False
    day: int = 0
    day_start: int = 0

    @property
    def provisional(self) -> bool:
        return not self.established

    def after_game(
        self, scored: float, against: Rating, now: float, *, has_record: bool
    ) -> "Standing":
        """`has_record` is about the opponent."""
        today = int(now // DAY)
        day_start = self.day_start if self.day == today else self.points
        points = self.after(scored, against).points
        if has_record:
            points = min(points, max(self.points, max(day_start, GUARDED_FROM) + DAILY_RISE))
        elif self.points > GUARDED_FROM:
            # Nor does it fall, or strong players would have reason to shun newcomers.
            points = self.points
        else:
            points = min(points, GUARDED_FROM)
        return replace(self, points=points, games=self.games + 1, day=today, day_start=day_start)
