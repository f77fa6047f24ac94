"""The actions of the history and of a finished game's page."""

from typing import Literal

from web.py.history.entries import Kind, Result
from web.py.ui.action_types import PlainAction, ValueAction

Facet = Literal["opponent", "result", "size", "kind"]

FILTER = ValueAction[Facet]("history-filter")
BY_OPPONENT = ValueAction[str | None]("history-opponent")
BY_RESULT = ValueAction[Result | None]("history-result")
BY_SIZE = ValueAction[int | None]("history-size")
BY_KIND = ValueAction[Kind | None]("history-kind")
CLEAR_FILTERS = PlainAction("history-all")
MORE_GAMES = PlainAction("history-more")
MORE_OPPONENTS = PlainAction("history-more-opponents")
DOWNLOAD = PlainAction("history-download")
DOWNLOAD_PART = ValueAction[int]("history-download-part")

REPORT_GAME = PlainAction("game-report")
SHARE_GAME = PlainAction("game-share")
SEND_GAME_LINK = PlainAction("game-send-link")
SAVE_SGF = PlainAction("game-sgf")
DRAW_PICTURE = PlainAction("game-picture")
SEND_PICTURE = PlainAction("game-send-picture")
SAVE_PICTURE = PlainAction("game-save-picture")
