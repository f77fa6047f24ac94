"""The actions of a profile and of the leaderboard."""

from backend.wire.clocks import Pace
from web.py.ui.action_types import PlainAction, ValueAction

OLDER = PlainAction("older")
ABOUT = PlainAction("about")
PACE = ValueAction[Pace]("pace")
