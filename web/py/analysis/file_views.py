"""The dialogs that bring games in and send them out, and a reader's findings in words."""

from collections.abc import Sequence

import htpy as h

from engine.files import GameFileError, Note, Problem, Record, Remark
from engine.rules import SIZES
from web.py.analysis.actions import (
    GAMES_FROM,
    OPEN_SIZE,
    OPEN_TEXT,
    PICK_GAME,
    REPLACE_STUDY,
    SAVE,
    FileFormat,
)
from web.py.board.words import outcome_text
from web.py.i18n.language import _, ngettext
from web.py.ui.actions import CLOSE
from web.py.ui.controls import button, choice, copyable, danger_button
from web.py.ui.layout import Dialog, confirmation

GAMES_A_PAGE = 50
ANY_SIZE = 0
_MOVES_IN_A_TITLE = 5
# Some messengers split or cut a message that is longer.
_LONG_LINK = 2000


def problem_text(error: GameFileError) -> str:
    message = {
        Problem.TOO_LARGE: _("The file is larger than 1 MB."),
        Problem.TOO_DEEP: _("Its variations are nested more than 1,000 deep."),
        Problem.TOO_MANY_GAMES: _("The file holds more than 10,000 games."),
        Problem.NO_GAME: _("No game was found. Use moves such as h8 i9, .psq, SGF or PlayOK text."),
        Problem.LINK_WITHOUT_MOVES: _(
            "This link does not hold the moves. Download the game, then open that file."
        ),
        Problem.RENLIB: _("This is a RenLib opening library, not a game."),
        Problem.UNREADABLE: _("“{text}” cannot be read."),
        Problem.CUT_OFF: _("The game is cut off."),
        Problem.UNSUPPORTED_SIZE: _("The board is {size}. Only 10×10, 15×15 and 20×20 can open."),
        Problem.OFF_BOARD: _("{point} is off the {size} board."),
        Problem.REPEATED_POINT: _("{point} is already taken."),
        Problem.OUT_OF_TURN: _("{point} is a second move in a row by one side."),
        Problem.STONE_REMOVED: _("{point} is cleared during play, but stones are never removed."),
        Problem.NEEDS_SGF: _("Only SGF can hold a game that starts from a set-up position."),
    }[error.problem].format(point=error.point, size=error.size, text=error.text)
    places = [
        (_("Game {n}"), error.game),
        (_("Line {n}"), error.line),
        (_("Move {n}"), error.move),
    ]
    place = " · ".join(label.format(n=n) for label, n in places if n)
    return f"{place}: {message}" if place else message


def note_text(note: Note) -> str:
    claimed, actual = (
        outcome_text(outcome) if outcome else _("No result")
        for outcome in (note.claimed, note.actual)
    )
    return {
        Remark.RESULT_DIFFERS: _(
            "The file says: {claimed}. Under the Vietnamese rule it is: {actual}."
        ),
        Remark.PLAYED_ON: _(
            "Under the Vietnamese rule this game is over at move {move}. "
            "The file's later moves are left out."
        ),
        Remark.STARTS_LATER: _(
            "The file has a pass or added stones after move {move}, so the game starts from there."
        ),
        Remark.LEFT_OUT: _(
            "Some variations, comments or marks are left out. "
            "They break the rule, or there is no room for them."
        ),
        Remark.ILLEGAL_LAST_MOVE: _("The last move, {point}, is not allowed, so it is left out."),
        Remark.GAMES_SKIPPED: _("Some games in this file cannot be read."),
    }[note.remark].format(claimed=claimed, actual=actual, move=note.move, point=note.point)


def offline_text() -> str:
    return _(
        "You need the internet the first time you open a file. "
        "Connect and try again, or paste the game here."
    )


def open_dialog(text: str, problem: str, size: int = ANY_SIZE, page: int | None = None) -> Dialog:
    """`page` is where the list of the last file's games was left, if it had several."""
    sizes = {ANY_SIZE: _("Automatic")} | {size: f"{size}×{size}" for size in SIZES}
    return Dialog(
        _("Open a game"),
        [
            page is not None and button(_("Another game from the same file"), GAMES_FROM(page)),
            h.label(".field")[
                _("Paste moves, .psq, SGF, PlayOK text or a link, or drop a file here."),
                h.textarea("#game-text", rows=4, placeholder="h8 i9 h9", spellcheck="false")[text],
            ],
            choice(_("Board, if the game does not say"), OPEN_SIZE, sizes, size),
            problem and h.p(".problem", role="alert")[problem],
            h.div(".buttons")[
                h.label(".button")[_("Choose a file"), h.input("#game-file", type="file")],
                button(_("Open"), OPEN_TEXT, primary=True),
            ],
        ],
    )


def games_dialog(records: Sequence[Record | GameFileError], first: int) -> Dialog:
    def row(number: int, record: Record | GameFileError) -> h.Element:
        if isinstance(record, GameFileError):
            return h.p(".muted")[problem_text(record)]
        count = len(record.game.moves)
        title: h.Node = [h.bdi[record.x_name or "X"], " – ", h.bdi[record.o_name or "O"]]
        if count and not (record.x_name or record.o_name):
            title = h.bdi[" ".join(map(str, record.game.moves[:_MOVES_IN_A_TITLE]))]
        return h.button(PICK_GAME(number).attributes)[
            h.b[f"{number + 1}. ", title],
            h.small[ngettext("{n} move", "{n} moves", count).format(n=count)],
        ]

    after = first + GAMES_A_PAGE
    has_errors = any(isinstance(record, GameFileError) for record in records)
    return Dialog(
        _("Choose a game"),
        [
            has_errors and h.p(".problem")[note_text(Note(Remark.GAMES_SKIPPED))],
            # With an id of its own, each page starts at its top.
            h.div(".file-games", id=f"games-from-{first}")[
                (row(*pair) for pair in enumerate(records[first:after], first))
            ],
            h.div(".buttons")[
                first > 0 and button(_("Earlier games"), GAMES_FROM(first - GAMES_A_PAGE)),
                after < len(records) and button(_("Later games"), GAMES_FROM(after)),
            ],
        ],
    )


def replacement_dialog() -> Dialog:
    return confirmation(
        _("Replace this game and its variations?"),
        None,
        danger_button(_("Continue"), REPLACE_STUDY),
    )


def notes_dialog(notes: tuple[Note, ...]) -> Dialog:
    return Dialog(
        _("About this game"),
        [
            (h.p[note_text(note)] for note in notes),
            h.div(".buttons")[button(_("Close"), CLOSE, primary=True)],
        ],
    )


def share_dialog(address: str) -> Dialog:
    formats: dict[FileFormat, str] = {
        "txt": _("Move list"),
        "psq": ".psq",
        "sgf": "SGF",
        "png": _("Picture"),
    }
    return Dialog(
        _("Share"),
        [
            copyable(_("Link to this position"), "study-link", address),
            len(address) > _LONG_LINK
            and h.p(".detail")[_("Some apps cut a link this long. An SGF file is safer.")],
            h.fieldset(".choice")[
                h.legend[_("Save as a file")],
                h.div[
                    (
                        h.button(SAVE(kind).attributes)[h.bdi[label]]
                        for kind, label in formats.items()
                    )
                ],
            ],
        ],
    )
