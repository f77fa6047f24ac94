"""Results as CSV."""

import csv
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from io import StringIO

import regex

from backend.wire.accounts import Person
from backend.wire.tournaments import Kind, Pairing, Standing

Words = Mapping[str, str]

# What a spreadsheet would read as a truth value, a date or a number, though a letter comes first.
_NOT_TEXT = regex.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*[\W\d]*\d[\W\d]*",
    regex.IGNORECASE,
)
# Where a spreadsheet that splits at semicolons would begin a cell.
_AFTER_SEMICOLON = regex.compile(r"(?<=;)(?=[\s\"]*[=+\-@])")


def standings_csv(kind: Kind, rows: Iterable[Standing], words: Words | None = None) -> bytes:
    ties = ["buchholz", "sonneborn_berger"] if kind is Kind.SWISS else []
    return _csv(
        _said(words, "rank", "name", "score", *ties, "played", "wins"),
        (
            [
                row.rank,
                _name(row.user, words),
                *(f"{getattr(row, field):.10g}" for field in ("score", *ties)),
                row.played,
                row.wins,
            ]
            for row in rows
        ),
    )


def games_csv(games: Iterable[Pairing], words: Words | None = None) -> bytes:
    """A result is a word, since a spreadsheet takes 1-0 for a date."""
    return _csv(
        _said(words, "round", "x", "o", "result", "note"),
        (
            [
                game.round,
                _name(game.x, words),
                _name(game.o, words),
                *_said(
                    words,
                    game.result.value if game.result else "",
                    "corrected" if game.corrected else "forfeit" if game.forfeit else "",
                ),
            ]
            for game in games
        ),
    )


def words_in(_: Callable[[str], str]) -> Words:
    """For people, in the language of the gettext function `_`. A script gets the keys."""
    return {
        "rank": "#",
        "name": _("Name"),
        "score": _("Points"),
        "buchholz": _("Buchholz"),
        "sonneborn_berger": _("Sonneborn–Berger"),
        "played": _("Games"),
        "wins": _("Wins"),
        "round": _("Round"),
        "x": "X",
        "o": "O",
        "result": _("Result"),
        "draw": _("Draw"),
        "corrected": _("Corrected"),
        "forfeit": _("Missed"),
        "anonymous": _("Anonymous"),
    }


def _said(words: Words | None, *keys: str) -> list[str]:
    return [words.get(key, "") if words else key for key in keys]


def _name(person: Person, words: Words | None) -> str:
    return words["anonymous"] if words and person.name is None else as_text(person)


def as_text(person: Person) -> str:
    """An apostrophe goes before any name that could be taken for a formula or a value."""
    name = _AFTER_SEMICOLON.sub("'", person.name or "")
    is_plain = not name or (
        unicodedata.category(name[0]).startswith("L") and not _NOT_TEXT.fullmatch(name)
    )
    return name if is_plain else f"'{name}"


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Excel reads it as UTF-8 only with a byte order mark."""
    file = StringIO()
    csv.writer(file).writerows([header, *rows])
    return file.getvalue().encode("utf-8-sig")
