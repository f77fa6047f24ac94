"""What the `first-` scripts in `web/js/` show and play before Python has started.

The markup comes from the page's own views. It has `{placeholders}` for what only the browser knows.
"""

import json
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import htpy as h

from backend.wire.accounts import Person
from backend.wire.clocks import DAYS, TimeControl
from backend.wire.errors import ErrorCode
from builder.book import build_books
from builder.catalogues import compile_catalogue
from engine.openings.rule import Opening
from engine.rules import DEFAULT_SIZE, Game, Side
from puzzles.collection import FIRST_DAY, shipped
from puzzles.puzzle import Puzzle
from web.py.board.opening_words import opening_text
from web.py.board.viewport import Viewport
from web.py.i18n import formats, language
from web.py.i18n.language import _
from web.py.online.words import clock_text, error_text, name_of, terms_text
from web.py.play.local_game import LEVEL_NUMBERS, LocalGame
from web.py.play.views import PlayState, play_parts
from web.py.puzzles.attempt import Attempt
from web.py.puzzles.framing import puzzle_frame
from web.py.puzzles.views import solving_parts
from web.py.room.invitation import dead_end, offered_seat
from web.py.rules.views import rule_steps
from web.py.shell.views import regions, screen_classes
from web.py.sign_in.advice import slow_game_advice

_DAYS_IN_FILE = 35
_SIZE = f"{DEFAULT_SIZE}×{DEFAULT_SIZE}"
# The rule in full. The tactics that follow it can wait.
_RULE_STEPS = 4
# Numbers that no text has, to be found in it and replaced.
_MARK, _OTHER_MARK = 27, 987


def write_first_screens(folder: Path) -> None:
    shutil.copytree(build_books(), folder, dirs_exist_ok=True)
    days = [shipped().by_id[id] for id in shipped().days]
    for number, start in enumerate(range(0, len(days), _DAYS_IN_FILE)):
        _write(folder, f"days-{number}", list(map(_position, days[start:][:_DAYS_IN_FILE])))
    for code in language.LANGUAGES:
        language.use(code, compile_catalogue(code))
        _write(folder, code, {"play": _play(), "invitation": _invitation(), "daily": _daily(days)})


def daily_calendar() -> dict[str, object]:
    """How to find a date's puzzle in the files."""
    return {"firstDay": str(FIRST_DAY), "days": len(shipped().days), "daysInFile": _DAYS_IN_FILE}


def _write(folder: Path, name: str, value: object) -> None:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    (folder / f"{name}.json").write_text(text, "utf-8")


def _markup(*nodes: h.Node) -> str:
    return str(h.fragment[nodes])


def _loading() -> h.Element:
    return h.p(".title.busy")[_("Loading the game…")]


def _play() -> dict[str, object]:
    def part(name: str, turn: int, local_game: LocalGame) -> str:
        game = Game.new(moves=["h8", "a1", "o15"][: 2 + turn])
        return _markup(play_parts(PlayState(replace(local_game, game=game)))[name])

    seats = {
        f"{level or 'null'} {side.value} {turn}": part(
            "seats", turn, LocalGame(level=level, side=side)
        ).replace(_SIZE, "{size}×{size}")
        for level in (*LEVEL_NUMBERS, None)
        for side in Side
        for turn in (0, 1)
    }
    status = [part("status", turn, LocalGame()) for turn in (0, 1)]
    return {"seats": seats, "status": status, "loading": _markup(_loading())}


def _invitation() -> dict[str, object]:
    def card(*, is_anonymous: bool, rated: bool) -> str:
        advice = is_anonymous and not rated and slow_game_advice()
        seat = offered_seat(
            "{name}",
            "{terms}",
            advice,
            _loading(),
            is_anonymous=is_anonymous,
            rated=rated,
            opening=h.p(".muted.opening")["{opening}"],
        )
        return _markup(seat)

    def terms(*, rated: bool, opening: Opening) -> str:
        text = terms_text(DEFAULT_SIZE, None, rated=rated, opening=opening)
        return text.replace(_SIZE, "{size}×{size}").replace(clock_text(None), "{clock}")

    both = {"true": True, "false": False}
    total = clock_text(TimeControl(seconds=60 * _OTHER_MARK, increment=_MARK))
    return {
        "cards": {
            f"{a} {b}": card(is_anonymous=both[a], rated=both[b]) for a in both for b in both
        },
        "terms": {
            f"{name} {opening.value}": terms(rated=rated, opening=opening)
            for name, rated in both.items()
            for opening in Opening
        },
        "openings": {
            each.value: opening_text(each) for each in Opening if each is not Opening.FREE
        },
        "clocks": {
            "none": clock_text(None),
            "days": {days: clock_text(TimeControl(days=days)) for days in DAYS},
            "perMove": clock_text(TimeControl(per_move=_MARK)).replace(str(_MARK), "{n}"),
            "total": total.replace(str(_OTHER_MARK), "{minutes}").replace(str(_MARK), "{seconds}"),
            "decimal": language.convention(formats.DECIMAL),
        },
        "anonymous": name_of(Person(id="", name=None)),
        "unknown": _markup(dead_end(error_text(ErrorCode.NO_SUCH_ROOM))),
        "rule": _markup(h.div(".steps")[rule_steps()[:_RULE_STEPS]]),
    }


def _task(puzzle: Puzzle) -> str:
    """Puzzles that share this have the same words."""
    return f"{puzzle.to_move.value} {puzzle.length}"


def _position(puzzle: Puzzle) -> dict[str, object]:
    board = puzzle.board
    x, o = (sorted(map(str, board.stones(side))) for side in Side)
    position = {"size": board.size, "x": x, "o": o, "turn": board.turn.value}
    return position | {"task": _task(puzzle), "frame": Viewport.of(puzzle_frame(puzzle)).styles()}


def _daily(days: list[Puzzle]) -> dict[str, object]:
    heading = [_("Daily puzzle"), " · {date}"]
    screens = {
        task: solving_parts(Attempt(puzzle), heading, None, None, zoomed=False)
        for task, puzzle in {_task(puzzle): puzzle for puzzle in days}.items()
    }
    dates = (formats.day_text(date(_OTHER_MARK, month, _MARK)) for month in range(1, 13))
    return {
        "classes": screen_classes("puzzles", screens[_task(days[0])]),
        "tasks": {task: _markup(regions(parts)) for task, parts in screens.items()},
        "dates": [
            text.replace(str(_OTHER_MARK), "{year}").replace(str(_MARK), "{day}") for text in dates
        ],
        "waiting": _markup(h.p(".title.busy")[_("The computer is thinking…")]),
    }
