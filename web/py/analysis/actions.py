"""The actions of the analysis board and of the position editor."""

from typing import Literal

from engine.rules import Side
from web.py.ui.action_types import PlainAction, ValueAction

FileFormat = Literal["txt", "psq", "sgf", "png"]

BRUSH = ValueAction[Side]("brush")
TURN = ValueAction[Side]("turn")
SIZE = ValueAction[int]("size")
CLEAR = PlainAction("clear")
EDIT = PlainAction("edit")
CANCEL_EDIT = PlainAction("cancel-edit")
FINISH_EDIT = PlainAction("finish-edit")
OPEN = PlainAction("open")
OPEN_TEXT = PlainAction("open-text")
GAMES_FROM = ValueAction[int]("games-from")
PICK_GAME = ValueAction[int]("pick-game")
REPLACE_STUDY = PlainAction("replace-study")
SHARE = PlainAction("share")
SAVE = ValueAction[FileFormat]("save")
CANDIDATE = ValueAction[str]("candidate")
VARIATION = ValueAction[int]("variation")
DELETE_LINE = PlainAction("delete-line")
CONFIRM_DELETION = PlainAction("confirm-deletion")
ENGINE = PlainAction("engine")
THREATS = PlainAction("threats")
PLAY_ON = PlainAction("play-on")
