"""The actions of voice chat."""

from web.py.ui.action_types import PlainAction, ValueAction

MUTE_VOICE = PlainAction("mute-voice")
LEAVE_VOICE = PlainAction("leave-voice")
HEAR = PlainAction("hear")
ADMIT = ValueAction[str]("admit")
UNADMIT = ValueAction[str]("unadmit")
