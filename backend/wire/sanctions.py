"""What moderators do to people, the log of it, and what the person concerned is told."""

from enum import Enum

from msgspec import Struct

from backend.wire.accounts import Me, Person
from backend.wire.moderation import Offence, Report
from backend.wire.profiles import FinishedGame, Profile

SECONDS_MIN = 60
SECONDS_MAX = 366 * 24 * 3600
BANS_LISTED_MAX = 100_000


class ModAction(Enum):
    WARN = "warn"
    LIFT_WARNING = "lift_warning"
    MUTE = "mute"
    LIFT_MUTE = "lift_mute"
    RENAME = "rename"
    RESTORE_NAME = "restore_name"
    BAN = "ban"
    LIFT_BAN = "lift_ban"
    RECOVERY_CODE = "recovery_code"
    REMOVE_PUZZLE = "remove_puzzle"
    TAKE_DOWN_TOURNAMENT = "take_down_tournament"
    DISMISS_REPORT = "dismiss_report"
    APPOINT = "appoint"
    REMOVE_MODERATOR = "remove_moderator"
    SET_MAINTENANCE = "set_maintenance"
    CLEAR_MAINTENANCE = "clear_maintenance"


class Grounds(Struct, frozen=True, kw_only=True):
    """The person is shown `offence` and `note`. `report` is one about them, which this settles."""

    offence: Offence
    note: str = ""
    report: str | None = None


class NewMute(Grounds, frozen=True, kw_only=True):
    seconds: int


class NewName(Grounds, frozen=True, kw_only=True):
    name: str


class NewBan(Struct, frozen=True):
    """With no `seconds` it is for good. Only then may it lack an `offence`, and so refund."""

    offence: Offence | None = None
    note: str = ""
    report: str | None = None
    seconds: int | None = None


class CodeRequest(Struct, frozen=True):
    """`note` says how the moderator knows that this is the account's owner."""

    note: str


class IssuedCode(Struct, frozen=True):
    recovery_code: str
    expires_at: float


class Sanction(Struct, frozen=True):
    """An act, without who did it.

    `until` is the end of a mute, a ban, a recovery code or maintenance. `detail` is the name of a
    puzzle or a tournament, or the person's old name, and then `name` is the new one.
    """

    id: str
    at: float
    action: ModAction
    offence: Offence | None = None
    note: str = ""
    until: float | None = None
    detail: str = ""
    name: str = ""
    game: str | None = None


class LogEntry(Struct, frozen=True):
    """With no `moderator`, a `caro` command did it. A warning may have been `lifted`."""

    act: Sanction
    moderator: Person | None
    user: Person | None
    lifted: bool


class LogPage(Struct, frozen=True):
    """Newest first. Pass `next` as `before` to get the older ones."""

    entries: tuple[LogEntry, ...]
    next: str | None


class Ban(Struct, frozen=True):
    """With no `until` it is for good."""

    until: float | None
    offence: Offence | None
    note: str


class Standing(Struct, frozen=True):
    """What holds for the caller, and what they have yet to see, oldest first."""

    user: Me
    ban: Ban | None
    muted_until: float | None
    unseen: tuple[Sanction, ...]


class Seen(Struct, frozen=True):
    ids: tuple[str, ...]


class Found(Struct, frozen=True):
    user: Person
    banned: bool


class PersonRecord(Struct, frozen=True):
    """What a moderator sees of someone. `reports` are about them, and `warnings` not lifted."""

    profile: Profile
    moderator: bool
    ban: Ban | None
    muted_until: float | None
    former_name: str | None
    warnings: int
    reports: tuple[Report, ...]
    games: tuple[FinishedGame, ...]
    log: LogPage
