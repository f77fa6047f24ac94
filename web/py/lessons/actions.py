"""The actions of a lesson."""

from web.py.ui.action_types import ValueAction

TURN_TO = ValueAction[int]("turn-to", repeats=True)
