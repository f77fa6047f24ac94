"""Who is in a room, as pure steps from one record to the next."""

from collections.abc import Mapping

from msgspec.structs import replace

from backend.errors import require
from backend.rooms import clock, offers, play
from backend.rooms.record import Record, Source
from backend.rooms.voice.roster import Roster
from backend.wire.accounts import Me, Person
from backend.wire.clocks import Pace
from backend.wire.errors import ErrorCode
from backend.wire.rights import is_host, rights
from backend.wire.rooms import SPECTATORS_NAMED, Configure, Room, Seat, Settings, Status
from engine.rules import SIZES, Side


def check_terms(settings: Settings, player: Me) -> None:
    require(settings.size in SIZES, ErrorCode.BAD_SIZE)
    require(not settings.clock or clock.is_valid(settings.clock), ErrorCode.BAD_CLOCK)
    require(not (settings.rated and player.guest), ErrorCode.ACCOUNT_NEEDED)


def opened(
    room: str, code: str, settings: Settings, host: Me, invited: Me | None, now: float
) -> Record:
    check_terms(settings, host)
    if invited:
        require(invited.id != host.id, ErrorCode.NOT_YOURSELF)
        check_terms(settings, invited)
    settings = replace(
        settings,
        side="random" if settings.rated else settings.side,
        listed=settings.listed and not invited,
    )
    waiting = Room(
        id=room,
        size=settings.size,
        settings=settings,
        seats=(_seat(host, now),),
        invited=invited.person if invited else None,
    )
    return Record(waiting, code, now)


def paired(room: str, code: str, terms: Settings, players: tuple[Me, Me], now: float) -> Record:
    """A room with both seats taken, ready for its game. The host comes first."""
    for player in players:
        check_terms(terms, player)
    seats = tuple(_seat(player, now) for player in players)
    return Record(Room(id=room, size=terms.size, settings=terms, seats=seats), code, now)


def join(record: Record, player: Me, game: str, drawn: Side, now: float) -> Record:
    """`drawn` is the host's side, unless the host chose one."""
    room = record.room
    if room.seat_of(player.id):
        return record
    require(player.id not in record.removed, ErrorCode.REMOVED)
    require(room.status is not Status.CLOSED, ErrorCode.ROOM_CLOSED)
    require(room.status is Status.WAITING, ErrorCode.ROOM_FULL)
    require(rights(room, player.id).join, ErrorCode.NOT_INVITED)
    check_terms(room.settings, player)
    record = record.changed(seats=(*room.seats, _seat(player, now)), invited=None)
    record = replace(record, roster=record.roster.unlisted(player.id))
    host_side = drawn if room.settings.side == "random" else Side(room.settings.side)
    return play.begin(record, game, host_side, Source.INVITATION, now)


def with_presence(record: Record, sockets: Mapping[str, Person | None], now: float) -> Record:
    """`sockets` has the owner of each open one, in order of arrival, or None if it has no token."""
    visitors = list(sockets.values())
    named = {visitor.id: visitor for visitor in visitors if visitor}
    record = replace(record, roster=record.roster.attended(sockets, named, now), recount_at=None)
    spectators = [
        person
        for person in named.values()
        if not record.room.seat_of(person.id) and lets_in(record, person.id)
    ]

    def marked(seat: Seat) -> Seat:
        if seat.user.id in named:
            return replace(seat, away_since=None)
        return replace(seat, away_since=now) if seat.away_since is None else seat

    for seat in record.room.seats:
        has_left = seat.away_since is None and seat.user.id not in named
        if has_left and record.room.settings.pace is Pace.LIVE:
            record = offers.without_rematch(record, seat.side)
    nameless = visitors.count(None) if lets_in(record, None) else 0
    return record.with_seats(marked).changed(
        spectators=tuple(spectators[:SPECTATORS_NAMED]),
        watching=len(spectators) + nameless,
    )


def lost_in_crowd(record: Record, user: str | None) -> bool:
    """Whether all that changes when `user` comes or goes is a large count of spectators."""
    stands_out = belongs(record, user) or user in record.roster.people
    return record.room.watching >= SPECTATORS_NAMED and not stands_out


def admit(record: Record, user: str | None) -> None:
    require(user not in record.removed, ErrorCode.REMOVED)
    require(lets_in(record, user), ErrorCode.NO_SPECTATORS)


def sees_only_invitation(record: Record, user: str | None) -> bool:
    """A room with no game yet must show itself to whoever might take its seat."""
    return not (record.room.game or lets_in(record, user) or user in record.removed)


def lets_in(record: Record, user: str | None) -> bool:
    welcome = record.room.settings.spectators or belongs(record, user)
    return welcome and user not in record.removed


def belongs(record: Record, user: str | None) -> bool:
    return user is not None and user in (record.room.host.id, record.opponent)


def configure(record: Record, user: str | None, wish: Configure) -> Record:
    require(is_host(record.room, user), ErrorCode.NOT_THE_HOST)
    chosen = {"spectators": wish.spectators, "shared_chat": wish.shared_chat}
    given = {name: value for name, value in chosen.items() if value is not None}
    return _shut_out(record.changed(settings=replace(record.room.settings, **given)))


def remove(record: Record, user: str | None, spectator: str) -> Record:
    require(is_host(record.room, user), ErrorCode.NOT_THE_HOST)
    require(not belongs(record, spectator), ErrorCode.NOT_ALLOWED)
    if spectator in record.removed:
        return record
    return _shut_out(replace(record, removed=(*record.removed, spectator)))


def with_chat(record: Record, *, is_open: bool) -> Record:
    """Closing the chat ends the call too."""
    return replace(record, roster=record.roster if is_open else Roster()).changed(chat_open=is_open)


def renamed(record: Record, person: Person) -> Record:
    def current(known: Person) -> Person:
        return person if known.id == person.id else known

    room = record.room
    record = replace(record, roster=record.roster.renamed(person))
    if person.name is None and room.seat_of(person.id):
        record = record.changed(offers=())
    return record.with_seats(lambda seat: replace(seat, user=current(seat.user))).changed(
        invited=room.invited and current(room.invited),
        spectators=tuple(map(current, room.spectators)),
    )


def _shut_out(record: Record) -> Record:
    unwelcome = (user for user in record.roster.people if not lets_in(record, user))
    return replace(record, roster=record.roster.without(*unwelcome))


def _seat(player: Me, now: float) -> Seat:
    return Seat(player.person, rating=None, provisional=False, away_since=now)
