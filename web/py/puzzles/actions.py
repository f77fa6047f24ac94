"""The actions of the puzzle screens."""

from backend.wire.practice import Difficulty
from web.py.ui.action_types import PlainAction, ValueAction

NEXT = PlainAction("next")
DIFFICULTY = ValueAction[Difficulty]("difficulty")
SHARE_DAY = PlainAction("share-day")
RESTART = PlainAction("restart")
SOLUTION = PlainAction("solution")
