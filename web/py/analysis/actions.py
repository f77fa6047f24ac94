"""The actions of the analysis board and of the position editor."""

from typing import Literal

from msgspec import Struct

from engine.annotations import Shape
from engine.rules import Side
from web.py.ui.action_types import FormAction, PlainAction, ValueAction

FileFormat = Literal["txt", "psq", "sgf", "png"]
Source = Literal["book", "site"]


class CommentFields(Struct):
    comment: str


class NameFields(Struct):
    name: str


BRUSH = ValueAction[Side]("brush")
TURN = ValueAction[Side]("turn")
SIZE = ValueAction[int]("size")
CLEAR = PlainAction("clear")
EDIT = PlainAction("edit")
CANCEL_EDIT = PlainAction("cancel-edit")
FINISH_EDIT = PlainAction("finish-edit")
OPEN = PlainAction("open")
OPEN_TEXT = PlainAction("open-text")
OPEN_SIZE = ValueAction[int]("open-size")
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
MORE_TOOLS = PlainAction("more-tools")
PROMOTE = PlainAction("promote-line")
DELETE_MOVE = PlainAction("delete-move")
CONFIRM_MOVE_DELETION = PlainAction("confirm-move-deletion")

COMMENT = PlainAction("comment")
COMMENT_FORM = FormAction[CommentFields]("comment")
MARK = PlainAction("mark")
SHAPE = ValueAction[Shape]("mark-shape")
CLEAR_MARKS = PlainAction("clear-marks")

EXPLORE = PlainAction("explore")
SOURCE = ValueAction[Source]("explore-in")
KNOWN_MOVE = ValueAction[str]("known-move")
EXAMPLES = PlainAction("example-games")
LOOK_AGAIN = PlainAction("explore-again")

SAVE_STUDY = PlainAction("save-study")
NAME_FORM = FormAction[NameFields]("study-name")
RENAME = ValueAction[str]("rename-study")
ASK_TO_DELETE = ValueAction[str]("ask-to-delete-study")
DELETE_STUDY = ValueAction[str]("delete-study")
