"""Everything that the server keeps about one person."""

from msgspec import Struct

from backend.wire.chat import Said
from backend.wire.moderation import Ignored, NewReport
from backend.wire.profiles import FinishedGame, Profile


class Export(Struct, frozen=True):
    """`chat` has the person's own messages, by room."""

    profile: Profile
    games: tuple[FinishedGame, ...]
    chat: dict[str, list[Said]]
    ignored: tuple[Ignored, ...]
    reports: tuple[NewReport, ...]
