"""The actions of My games and of the private board."""

from typing import Literal

from backend.wire.correspondence import Line
from web.py.ui.action_types import PlainAction, ValueAction

VACATION = ValueAction[Literal["PUT", "DELETE"]]("vacation")
BEGIN_VACATION = PlainAction("begin-vacation")
RESET = PlainAction("reset")
RETURN = PlainAction("return")
SAVE_LINE = PlainAction("save-line")
DELETE_PLAN_LINE = ValueAction[Line]("delete-plan-line")
