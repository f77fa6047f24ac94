"""The actions of the projector view."""

from web.py.ui.action_types import PlainAction

FULL_SCREEN = PlainAction("full-screen")
