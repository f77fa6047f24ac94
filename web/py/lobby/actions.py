"""The actions of the lobby."""

from msgspec import Struct

from engine.openings.rule import Opening
from web.py.ui.action_types import FormAction, PlainAction, ValueAction


class CodeFields(Struct):
    code: str


SEEK_SIZE = ValueAction[int]("seek-size")
SEEK_RATED = ValueAction[bool]("seek-rated")
CHOOSE_OPENING = PlainAction("seek-openings")
SEEK_OPENING = ValueAction[Opening]("seek-opening")
SEEK = ValueAction[int]("seek")
UNSEEK = PlainAction("unseek")
ACCEPT_GAME = ValueAction[str]("accept-game")
PASS_GAME = ValueAction[str]("pass-game")
DISMISS_CALL = ValueAction[str]("dismiss-call")
MORE_OPEN_GAMES = PlainAction("more-open-games")
MORE_CHALLENGES = PlainAction("more-challenges")
CODE_FORM = FormAction[CodeFields]("code")
