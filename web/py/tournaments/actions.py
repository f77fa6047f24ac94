"""The actions of the tournaments' screens."""

from msgspec import Struct

from backend.wire.tournaments import Kind
from engine.openings.rule import Opening
from engine.rules import Outcome
from web.py.sign_in.actions import NameFields
from web.py.ui.action_types import FormAction, PlainAction, ValueAction


class TournamentFields(Struct):
    """`starts` is a date and a time in the organiser's zone."""

    name: str
    starts: str = ""


KIND = ValueAction[Kind]("tournament-kind")
LENGTH = ValueAction[int]("tournament-length")
CLOCK = ValueAction[str]("tournament-clock")
SIZE = ValueAction[int]("tournament-size")
OPENING = ValueAction[Opening]("tournament-opening")
RATED = ValueAction[bool]("tournament-rated")
LISTED = ValueAction[bool]("tournament-listed")
SCHEDULED = ValueAction[bool]("tournament-scheduled")
CREATE_FORM = FormAction[TournamentFields]("create-tournament")

JOIN = PlainAction("join-tournament")
JOIN_FORM = FormAction[NameFields]("join-tournament")
PAUSE = PlainAction("pause-tournament")
WITHDRAW = PlainAction("withdraw")
CONFIRM_WITHDRAWAL = PlainAction("confirm-withdrawal")
INVITE = PlainAction("share-tournament")
SEND_LINK = PlainAction("send-tournament")
PLAYER = ValueAction[str]("tournament-player")
STANDINGS_PAGE = ValueAction[int]("standings-page")
GAMES_PAGE = ValueAction[int]("games-page")
ROUND = ValueAction[int]("show-round")

START_ROUND = PlainAction("start-round")
CHAT = ValueAction[bool]("tournament-chat")
REMOVE_PLAYER = ValueAction[str]("remove-player")
CONFIRM_REMOVAL = ValueAction[str]("confirm-remove-player")
CORRECT = ValueAction[str]("correct-result")
SET_RESULT = ValueAction[Outcome | None]("set-result")
END = PlainAction("end-tournament")
CONFIRM_END = PlainAction("confirm-end-tournament")
RUN_AGAIN = PlainAction("run-again")
DOWNLOAD = ValueAction[str]("download-csv")
TAKE_DOWN = PlainAction("take-down-tournament")
