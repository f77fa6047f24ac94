"""The actions of the menu about a person and of the moderator's screen."""

from msgspec import Struct

from backend.wire.moderation import Distance, Offence
from web.py.ui.action_types import FormAction, PlainAction, ValueAction


class ReportFields(Struct):
    note: str


FOLLOW = ValueAction[str]("follow")
UNFOLLOW = ValueAction[str]("unfollow")
IGNORE = ValueAction[Distance]("ignore")
UNIGNORE = ValueAction[str]("unignore")
REPORT = PlainAction("report")
OFFENCE = ValueAction[Offence]("offence")
REPORT_FORM = FormAction[ReportFields]("report")
DISMISS = ValueAction[str]("dismiss")
REMOVE_PUZZLE = ValueAction[str]("remove-puzzle")
CONFIRM_REMOVAL = ValueAction[str]("confirm-removal")
BAN = ValueAction[str]("ban")
CONFIRM_BAN = ValueAction[str]("confirm-ban")
UNBAN = ValueAction[str]("unban")
