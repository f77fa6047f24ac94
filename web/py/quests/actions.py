"""The actions of the quests screen."""

from web.py.ui.action_types import ValueAction

STYLE = ValueAction[str]("style")
