"""The actions of a review."""

from web.py.ui.action_types import PlainAction, ValueAction

RESUME = PlainAction("resume")
STOP = PlainAction("stop")
JUMP = ValueAction[int]("jump", repeats=True)
EARLIER = PlainAction("earlier", repeats=True)
LATER = PlainAction("later", repeats=True)
BETTER_LINE = PlainAction("line")
