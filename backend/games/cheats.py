"""What a ban for cheating does to ratings: the cheat's victims get their points back."""

from collections.abc import Sequence

import msgspec

from backend.accounts.hooks import PersonBanned
from backend.cluster import backlog
from backend.cluster.feature import Chore
from backend.cluster.node import Write
from backend.database.current import DB
from backend.games import ratings, track_records
from backend.games.hooks import RatingRefunded
from backend.wire.clocks import Pace

# One who has won the points back since gets no more than this above where they stood, so that
# nothing can be made of losing to an account and then having it banned.
HEADROOM = 50
# The games that the ban itself ends are left out: they end at its own time, or later.
_LOSSES = (
    "SELECT victim.person, victim.pace, -sum(victim.rating_change) AS points,"
    " max(victim.rating) AS stood_at FROM rating"
    " JOIN part cheat ON cheat.person = rating.person AND cheat.pace = rating.pace"
    " JOIN part victim ON victim.game = cheat.game AND victim.side != cheat.side"
    " WHERE rating.person = ? AND cheat.ended_at > refunded_until AND cheat.ended_at < ?"
    " GROUP BY victim.person, victim.pace HAVING sum(victim.rating_change) < 0"
)
_REFUND = (
    "UPDATE rating SET points = points + ?, day_start = day_start + ? WHERE person = ? AND pace = ?"
    " AND NOT (SELECT banned AND banned_until IS NULL FROM person WHERE id = rating.person)"
    " RETURNING 1"
)


class _Loss(msgspec.Struct, frozen=True):
    """Over all their games with the cheat. `stood_at` is their best rating before one of those."""

    person: str
    pace: Pace
    points: int
    stood_at: int


async def after_ban(write: Write, hook: PersonBanned) -> None:
    if not hook.for_cheating:
        return
    cheat = hook.person
    losses = [
        msgspec.json.encode(dict(row)).decode() for row in await DB.run(_LOSSES, cheat, write.now)
    ]
    settled = "UPDATE rating SET established = FALSE, refunded_until = ? WHERE person = ?"
    await DB.run(settled, write.now, cheat)
    await track_records.discount(cheat)
    await track_records.forget(cheat)
    await backlog.add(write, REFUND, cheat, losses)


async def _refund(write: Write, _cheat: str, losses: Sequence[str]) -> None:
    for loss in (msgspec.json.decode(text, type=_Loss) for text in losses):
        current = await ratings.rating_of(loss.person, loss.pace)
        points = min(loss.points, loss.stood_at + HEADROOM - current.points)
        # One who has been deleted has no rating.
        if points > 0 and await DB.run(_REFUND, points, points, loss.person, loss.pace.value):
            await write.emit(RatingRefunded(loss.person, points))


REFUND = Chore("refund ratings", _refund, at_once=20)
