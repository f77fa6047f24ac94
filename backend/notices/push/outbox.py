"""Pushes that wait to be sent. Any node may claim one, and has it to itself for a while."""

from collections.abc import Collection
from dataclasses import dataclass

from backend.cluster.node import Write
from backend.codes import new_id
from backend.database.current import DB
from backend.notices import inbox, quiet_hours
from backend.notices.preferences import preferences_of
from backend.notices.push.tables import PushRow, SubscriptionRow
from backend.notices.tables import NoticeRow
from backend.rooms.tables import RoomRow
from backend.wire.notices import Notice, NoticeKind

# If the node dies while sending, the push is due again after this long.
CLAIMED_FOR = 60
BACKOFF_MAX = 3600
BATCH = 100


@dataclass(frozen=True)
class ClaimedPush:
    """A claimed push, with all that is needed to send it. `attempt` counts from 1."""

    id: str
    attempt: int
    expires_at: float
    notice: Notice
    badge: int
    language: str | None
    to: SubscriptionRow


async def add(notice: str, person: str, now: float, expires_at: float) -> None:
    for row in await DB.run("SELECT id FROM subscription WHERE person = ?", person):
        await PushRow.insert(
            PushRow(
                id=new_id(),
                notice=notice,
                subscription=row["id"],
                due_at=now,
                expires_at=expires_at,
            )
        )


async def due(now: float, busy: Collection[str]) -> dict[str, str]:
    """The service of each push that is due, leaving out the services that are `busy`."""
    # It is asked several times a second, and the query below is slow to build.
    if not await DB.run("SELECT 1 FROM push WHERE due_at <= ? LIMIT 1", now):
        return {}
    service = PushRow.subscription._.service
    query = PushRow.select(PushRow.id, service).where(PushRow.due_at <= now)
    if busy:
        query = query.where(service.not_in(list(busy)))
    rows = await query.order_by(PushRow.due_at).limit(BATCH)
    return {row["id"]: row["subscription.service"] for row in rows}


async def claim(write: Write, pushes: list[str]) -> list[ClaimedPush]:
    """Leaves out what another node has, what is no longer wanted, and what must wait."""
    rows = await (
        PushRow.update(due_at=write.now + CLAIMED_FOR)
        .where(PushRow.id.is_in(pushes), PushRow.due_at <= write.now)
        .returning(*PushRow.all_columns())
    )
    claims = [await _load_claimed(write, PushRow(**row)) for row in rows]
    return list(filter(None, claims))


async def finish(_: Write, push: str) -> None:
    await PushRow.delete().where(PushRow.id == push)


async def retry(write: Write, claimed: ClaimedPush, at_least: float) -> None:
    wait = max(at_least, min(2**claimed.attempt, BACKOFF_MAX))
    due_at = min(write.now + wait, claimed.expires_at)
    await PushRow.update(due_at=due_at).where(PushRow.id == claimed.id)


async def drop_subscription(_: Write, claimed: ClaimedPush) -> None:
    await SubscriptionRow.delete().where(SubscriptionRow.id == claimed.to.id)


async def _load_claimed(write: Write, push: PushRow) -> ClaimedPush | None:
    """Preferences are read now, and not when the push was written, since it may have waited."""
    (to,) = await SubscriptionRow.objects().where(SubscriptionRow.id == push.subscription)
    (notice,) = await inbox.find(NoticeRow.id == push.notice)
    preferences = await preferences_of(to.person)
    rooms = await RoomRow.select(RoomRow.id).where(RoomRow.to_move == to.person)
    # For a host who has X, the news that someone has joined is also the call to move.
    first_move = notice.kind is NoticeKind.JOINED and {"id": notice.room} in rooms
    wanted = preferences.wants(notice.kind) or (first_move and preferences.your_move)
    if notice.read or not wanted or push.expires_at <= write.now:
        await finish(write, push.id)
        return None
    this = PushRow.id == push.id
    if preferences.quiet and (morning := quiet_hours.end_of(preferences.quiet, write.now)):
        await PushRow.update(due_at=morning).where(this)
        return None
    await PushRow.update(attempts=push.attempts + 1).where(this)
    language = preferences.language or to.language
    return ClaimedPush(
        push.id, push.attempts + 1, push.expires_at, notice, len(rooms), language, to
    )
