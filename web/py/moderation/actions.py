"""The actions of the menu about a person and of the moderator's screen."""

from typing import Literal

from msgspec import Struct

from backend.wire.moderation import Distance, Offence
from web.py.ui.action_types import FormAction, PlainAction, ValueAction

# What can be lifted, by the name of its routes.
Liftable = Literal["warnings", "mutes", "renames", "bans"]


class NoteFields(Struct):
    note: str


class OrderFields(Struct):
    note: str
    name: str = ""


class SearchFields(Struct):
    person: str


class MaintenanceFields(Struct):
    starts: str
    minutes: str
    text: str


FOLLOW = ValueAction[str]("follow")
UNFOLLOW = ValueAction[str]("unfollow")
IGNORE = ValueAction[Distance]("ignore")
UNIGNORE = ValueAction[str]("unignore")
REPORT = PlainAction("report")
OFFENCE = ValueAction[Offence]("offence")
ACCUSED = ValueAction[str]("accused")
REPORTED_GAME = ValueAction[str]("reported-game")
REPORT_FORM = FormAction[NoteFields]("report")

NOTE_FORM = FormAction[NoteFields]("moderator-note")
SEARCH_FORM = FormAction[SearchFields]("person")
DISMISS = ValueAction[str]("dismiss")
REMOVE_PUZZLE = ValueAction[str]("remove-puzzle")
CONFIRM_REMOVAL = ValueAction[str]("confirm-removal")
WARN = PlainAction("warn")
SILENCE = PlainAction("silence")
RENAME = PlainAction("rename")
BAN = PlainAction("ban")
BAN_FOR_REPORT = ValueAction[str]("ban-for-report")
UNBAN = ValueAction[str]("unban")
LIFT = ValueAction[Liftable]("lift")
ISSUE_CODE = PlainAction("issue-code")
ORDER_OFFENCE = ValueAction[Offence]("order-offence")
ORDER_LENGTH = ValueAction[int | None]("order-length")
ORDER_FORM = FormAction[OrderFields]("order")
MORE_BANS = PlainAction("more-bans")
OLDER_ENTRIES = PlainAction("older-entries")
PLAN_MAINTENANCE = PlainAction("plan-maintenance")
CLEAR_MAINTENANCE = PlainAction("clear-maintenance")
MAINTENANCE_FORM = FormAction[MaintenanceFields]("maintenance")
