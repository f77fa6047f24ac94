"""The actions of the community puzzles."""

from typing import Literal

from msgspec import Struct

from backend.wire.puzzles import Order
from puzzles.puzzle import Theme
from web.py.ui.action_types import FormAction, PlainAction, ValueAction

VoteValue = Literal[-1, 0, 1]


class TitleFields(Struct):
    title: str


ORDER = ValueAction[Order]("order")
AUTHOR = ValueAction[str | None]("author")
THEMES = PlainAction("themes")
PUZZLE_THEME = ValueAction[Theme | None]("puzzle-theme")
VOTE = ValueAction[VoteValue]("vote")
SHARE_PUZZLE = PlainAction("share-puzzle")
SEND_PUZZLE = PlainAction("send-puzzle")
REPORT_PUZZLE = PlainAction("report-puzzle")
ASK_TO_REMOVE = PlainAction("ask-to-remove")
MY_GAMES = PlainAction("my-games")
FROM_GAME = ValueAction[str]("from-game")
PUBLISH = PlainAction("publish")
PUBLISH_FORM = FormAction[TitleFields]("publish")
