"""The actions of the friends' screen and card."""

from typing import Literal

from msgspec import Struct

from web.py.shell.settings import OnOff
from web.py.ui.action_types import FormAction, ValueAction

Setting = Literal["friend_seeking", "hide_presence", "limit_challenges"]


class SearchFields(Struct):
    search: str


class OpponentFields(Struct):
    opponent: str


SEARCH_FORM = FormAction[SearchFields]("search")
OPPONENT_FORM = FormAction[OpponentFields]("opponent")
FRIEND_SETTING = ValueAction[tuple[Setting, OnOff]]("friend-setting")
