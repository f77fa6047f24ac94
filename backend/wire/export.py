"""Everything that the server keeps about one person."""

from msgspec import Struct, field

from backend.wire.chat import Said, Strangers
from backend.wire.correspondence import Plan
from backend.wire.friends import FriendsData
from backend.wire.history import LocalResult, OnlineResult
from backend.wire.moderation import Ignored, NewReport
from backend.wire.notices import Notice, NoticePreferences
from backend.wire.practice import Practice
from backend.wire.profiles import FinishedGame, Profile
from backend.wire.puzzles import PuzzleData
from backend.wire.quests import Progress
from backend.wire.sanctions import Sanction
from backend.wire.tournaments import TournamentData


class Absence(Struct, frozen=True):
    since: float
    until: float


class Export(Struct, frozen=True):
    """`chat` has the person's own messages. It and `plans` are by room."""

    profile: Profile
    games: tuple[FinishedGame, ...]
    chat: dict[str, list[Said]]
    ignored: tuple[Ignored, ...]
    reports: tuple[NewReport, ...]
    plans: dict[str, Plan]
    vacations: tuple[Absence, ...]
    notices: tuple[Notice, ...]
    preferences: NoticePreferences
    push_endpoints: tuple[str, ...]
    puzzles: PuzzleData
    quests: Progress
    practice: Practice = field(default_factory=Practice)
    local_games: tuple[LocalResult, ...] = ()
    guest_games: tuple[OnlineResult, ...] = ()
    """Online games from before the person signed in to this account."""
    friends: FriendsData = field(default_factory=FriendsData)
    tournaments: TournamentData = field(default_factory=TournamentData)
    sanctions: tuple[Sanction, ...] = ()
    moderated: tuple[Sanction, ...] = ()
    """What the person did as a moderator, and when."""
    strangers: Strangers = Strangers(allowed=True)
