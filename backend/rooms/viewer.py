"""What one person may see of a room. Pure."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import asdict

from backend.rooms.record import Record
from backend.wire.chat import Readers, Said
from backend.wire.events import Changes, Event, State, Updated
from backend.wire.rights import rights


@dataclass(frozen=True)
class Viewer:
    """One who is not `admitted` is shown the room as an invitation, with no chat and no call.

    One who has turned strangers off `hears` only these people. `unreached` is as in `State`.
    """

    user: str | None
    seated: bool
    ignored: tuple[str, ...]
    admitted: bool = True
    hears: frozenset[str] | None = None
    unreached: tuple[str, ...] = ()

    @property
    def barred_from(self) -> Readers:
        return Readers.SPECTATORS if self.seated else Readers.PLAYERS

    def sees(self, event: Event) -> Event:
        if isinstance(event, Said) and (
            not self.admitted
            or event.readers is self.barred_from
            or event.author.id in self.ignored
            or (self.hears is not None and event.author.id not in self.hears)
        ):
            return Updated(event.seq, event.at, Changes())
        return event

    def state(self, record: Record, chat: Iterable[Said], now: float) -> State:
        return State(
            **asdict(record.room),
            at=now,
            me=self.user,
            may=rights(record.room, self.user),
            code=record.code if self.seated else None,
            chat=tuple(chat),
            ignored=self.ignored,
            no_strangers=self.hears is not None,
            unreached=self.unreached,
        )
