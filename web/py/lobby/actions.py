"""The actions of the lobby."""

from msgspec import Struct

from web.py.ui.action_types import FormAction, PlainAction, ValueAction


class CodeFields(Struct):
    code: str


class OpponentFields(Struct):
    opponent: str


SEEK_RATED = ValueAction[bool]("seek-rated")
SEEK = ValueAction[int]("seek")
UNSEEK = PlainAction("unseek")
CODE_FORM = FormAction[CodeFields]("code")
OPPONENT_FORM = FormAction[OpponentFields]("opponent")
