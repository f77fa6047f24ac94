"""The actions of the play screen and of its set-up dialog."""

from typing import Literal

from engine.openings.rule import Opening
from engine.openings.swap2 import Choice
from web.py.ui.action_types import PlainAction, ValueAction

Opponent = Literal["computer", "person"]

SWAP = PlainAction("swap")
DRAW = PlainAction("draw")
NEW = PlainAction("new")
AGAIN = PlainAction("again")
MOVE_UP = ValueAction[int]("move-up")
SETUP = PlainAction("setup")
NEXT_OPPONENT = ValueAction[Opponent]("next-opponent")
NEXT_LEVEL = ValueAction[int]("next-level")
NEXT_SIZE = ValueAction[int]("next-size")
NEXT_OPENING = ValueAction[Opening]("next-opening")
CHOOSE = ValueAction[Choice]("local-choice")
START_GAME = PlainAction("start")
PLAY_ON_SIZE = ValueAction[int]("play-on-size")
SHARE_GAME = PlainAction("share-game")
COACH = ValueAction[bool]("coach")
COACHED_GAME = PlainAction("coached-game")
THINK_AGAIN = PlainAction("think-again")
PLAY_ANYWAY = PlainAction("play-anyway")
