"""The rooms that the lobby shows, and one person's own."""

from collections.abc import Iterable, Mapping
from itertools import chain, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from backend.cluster.node import Node
from backend.database.current import DB
from backend.lobby import listings, seeks
from backend.notices import inbox
from backend.relations.ignoring import kept_apart
from backend.rooms import refunds, store
from backend.rooms.record import Record
from backend.rooms.tables import RoomRow
from backend.wire.lobby import Card, Home, Lobby, OpenGame
from backend.wire.notices import Notice
from backend.wire.rooms import Status
from engine.openings.rule import Opening

LISTED = 50
WATCHED = 8
OWN_LISTED = 200
_LATEST = "SELECT record FROM room WHERE {} ORDER BY changed_at DESC LIMIT ?"
_CHALLENGES = _LATEST.format("opponent = ? AND status = 'waiting'")
_OWN = _LATEST.format(
    "host = ? AND status IN ('waiting', 'playing') OR opponent = ? AND status = 'playing'"
)
_WHAT_THEY_HAVE = (
    "SELECT EXISTS (SELECT 1 FROM seek WHERE person = ?) AS seek,"
    " EXISTS (SELECT 1 FROM room WHERE opponent = ? AND status = 'waiting') AS challenges,"
    " EXISTS (SELECT 1 FROM notice WHERE person = ?) AS notices"
)

_Marks = Mapping[str, tuple[Notice, ...]]


async def lobby(user: str | None, now: float) -> Lobby:
    apart = await kept_apart(user) if user else set()
    free, others = [
        await listings.open_rooms(now, LISTED, free=[is_free], apart=apart)
        for is_free in (True, False)
    ]
    latest = await store.find(store.PLAYING, RoomRow.listed.eq(True), latest=LISTED)
    return Lobby(
        open=_cards(free, user, {}),
        playing=_cards(sorted(latest, key=lambda one: -listings.merit(one.room)), user, {}),
        with_openings=_cards(others, user, {}),
        seeks=tuple(await seeks.offered(LISTED, apart)),
    )


async def open_games(now: float, most: int) -> tuple[OpenGame, ...]:
    """Seeks and rooms take turns, so that neither kind can crowd the other out."""
    rooms = [
        OpenGame(one.room.id, replace(one.room.seats[0], away_since=None), one.room.settings)
        for one in await listings.open_rooms(now, most, free=[True, False])
    ]
    games = chain.from_iterable(zip_longest(await seeks.offered(most), rooms))
    return tuple(filter(None, games))[:most]


async def best_games() -> tuple[Card, ...]:
    return _cards(await listings.best_games(WATCHED), None, {})


class HomeState(Struct, frozen=True):
    """One person's home, and the number of the event that each of their rooms is shown at."""

    user: str
    home: Home
    seqs: dict[str, int]
    marks: _Marks


async def home_state(node: Node, user: str) -> HomeState:
    # Most people have none of these, and one question costs less than three.
    (has,) = await DB.run(_WHAT_THEY_HAVE, user, user, user)
    # Before the rooms, so that a seek is never seen to end without the game that ended it.
    sought = await seeks.sought_by(user) if has["seek"] else None
    # Asked for apart, so that a flood of challenges cannot crowd out one's own games.
    challenges = await store.select(_CHALLENGES, user, LISTED) if has["challenges"] else []
    apart = await kept_apart(user) if challenges else set()
    own = await store.select(_OWN, user, user, OWN_LISTED)
    if len(own) == OWN_LISTED:
        # Those left out have waited longest, so they may be the most pressing.
        own += await store.find(store.rooms_of(user, store.PLAYING), RoomRow.to_move == user)
    records = {
        record.room.id: record for record in await refunds.refunded(own, node.now(), node.id)
    }
    unread, marks = await inbox.unread_and_marks(user) if has["notices"] else (0, {})
    unlisted = [room for room in marks if room not in records][:LISTED]
    ended = []
    if unlisted:
        over = RoomRow.status.is_in([Status.FINISHED.value, Status.CLOSED.value])
        ended = await store.find(RoomRow.id.is_in(unlisted), over, latest=LISTED)
    offered = _cards((one for one in challenges if one.room.host.id not in apart), user, {})
    home = Home(
        tuple(card for card in offered if card.settings.opening is Opening.FREE),
        Home.by_urgency(_cards(records.values(), user, marks))[:OWN_LISTED],
        sought,
        unread,
        _cards(ended, user, marks),
        tuple(card for card in offered if card.settings.opening is not Opening.FREE),
    )
    seqs = {card.id: records[card.id].room.seq for card in home.rooms}
    return HomeState(user, home, seqs, marks)


def _cards(records: Iterable[Record], user: str | None, marks: _Marks) -> tuple[Card, ...]:
    return tuple(card_of(record, user, marks.get(record.room.id, ())) for record in records)


def card_of(record: Record, user: str | None, marks: tuple[Notice, ...]) -> Card:
    room = record.room
    return Card(
        room.id,
        room.settings,
        room.status,
        room.seats,
        room.invited,
        len(room.moves),
        room.watching,
        room.moves,
        record.due_at,
        my_move=user is not None and record.to_move == user,
        marks=marks,
        tournament=room.tournament,
        starting=room.status is Status.PLAYING and room.first_move is not None,
    )
