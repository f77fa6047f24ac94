"""The actions of a lesson."""

from engine.rules import Side
from web.py.ui.action_types import ValueAction

TURN_TO = ValueAction[int]("turn-to", repeats=True)
TAKE_SIDE = ValueAction[Side]("lesson-side")
