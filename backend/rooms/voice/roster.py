"""Who is in a room's call, and who may be. Pure."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from backend.wire.accounts import Person
from backend.wire.voice import GRACE, CallState, Member

ASKING_MAX = 20


class Caller(Struct, frozen=True):
    """A member has either a `socket`, or a time at which they lapse for want of one."""

    user: Person
    peer: str
    muted: bool
    listening: bool
    socket: str | None
    lapses_at: float | None = None


class Roster(Struct, frozen=True, omit_defaults=True):
    members: tuple[Caller, ...] = ()
    admitted: tuple[Person, ...] = ()
    asking: tuple[Person, ...] = ()

    @property
    def people(self) -> set[str]:
        return self.present | {person.id for person in self.admitted + self.asking}

    @property
    def present(self) -> set[str]:
        return {member.user.id for member in self.members}

    @property
    def lapses_at(self) -> float | None:
        if not self.members:
            return None
        return min((member.lapses_at for member in self.members if member.lapses_at), default=None)

    def admits(self, user: str | None) -> bool:
        return any(person.id == user for person in self.admitted)

    def on_socket(self, socket: str) -> Caller | None:
        return next((member for member in self.members if member.socket == socket), None)

    def as_peer(self, peer: str | None) -> Caller | None:
        return next((member for member in self.members if member.peer == peer), None)

    def joined_by(self, caller: Caller) -> "Roster":
        """The same peer keeps its place. A new one replaces that person's old one, and is last."""
        if known := self.as_peer(caller.peer):
            members = tuple(caller if member is known else member for member in self.members)
            return replace(self, members=members)
        return replace(self, members=(*self.left_by(caller.user.id).members, caller))

    def left_by(self, *users: str) -> "Roster":
        return replace(self, members=tuple(one for one in self.members if one.user.id not in users))

    def unlisted(self, *users: str) -> "Roster":
        """They are no longer admitted, or asking to be."""
        return replace(
            self,
            admitted=tuple(person for person in self.admitted if person.id not in users),
            asking=tuple(person for person in self.asking if person.id not in users),
        )

    def without(self, *users: str) -> "Roster":
        return self.left_by(*users).unlisted(*users)

    def attended(self, sockets: Collection[str], users: Collection[str], now: float) -> "Roster":
        """`sockets` are those open on the room, and `users` their owners."""
        members = (
            replace(member, socket=None, lapses_at=now + GRACE)
            if member.socket and member.socket not in sockets
            else member
            for member in self.members
        )
        asking = (person for person in self.asking if person.id in users)
        return Roster(tuple(members), self.admitted, tuple(asking))

    def lapsed(self, now: float) -> "Roster":
        gone = (one.user.id for one in self.members if one.lapses_at and one.lapses_at <= now)
        return self.left_by(*gone)

    def renamed(self, person: Person) -> "Roster":
        def current(known: Person) -> Person:
            return person if known.id == person.id else known

        return Roster(
            tuple(replace(member, user=current(member.user)) for member in self.members),
            tuple(map(current, self.admitted)),
            tuple(map(current, self.asking)),
        )


class RoomCall(Struct, frozen=True, tag="room_call"):
    """A room's call as of its event `seq`: enough to show it to anyone."""

    seq: int
    players: tuple[str, ...]
    roster: Roster
    is_open: bool = True

    def allows(self, user: str | None) -> bool:
        return self.is_open and (user in self.players or self.roster.admits(user))

    def company(self, user: str) -> set[str]:
        """Those with whom a block keeps `user` out of the call."""
        hosts = () if user in self.players else self.players
        return self.roster.present.union(hosts) - {user}

    def may_ask(self, user: str | None) -> bool:
        known = user in self.players or user in self.roster.people
        has_space = self.is_open and len(self.roster.asking) < ASKING_MAX
        return user is not None and not known and has_space

    def seen_by(self, user: str | None, *, blocked: bool) -> CallState:
        return CallState(
            members=tuple(
                Member(one.user, one.peer, one.muted, one.listening, away=one.socket is None)
                for one in self.roster.members
            ),
            admitted=self.roster.admitted,
            asking=self.roster.asking,
            may_join=self.allows(user) and not blocked,
            may_ask=self.may_ask(user),
        )
