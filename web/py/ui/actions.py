"""The actions of the controls that any screen may use."""

from web.py.ui.action_types import PlainAction, ValueAction

CLOSE = PlainAction("close")
COPY = ValueAction[str]("copy")
