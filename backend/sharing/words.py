"""What previews say. Where the page has a message for the same thing, this uses it."""

import re
import unicodedata
from datetime import date
from functools import partial
from gettext import NullTranslations

from backend.sharing.branding import titled
from backend.wire.accounts import Person
from backend.wire.clocks import TimeControl
from backend.wire.errors import ErrorCode
from backend.wire.rooms import Room
from backend.wire.site import DEFAULT_NAME
from backend.wire.tournaments import NewTournament
from engine.openings.rule import Opening
from engine.openings.swap2 import Step
from engine.rules import Outcome, Side

_RIGHT_TO_LEFT = {"ar"}
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_DATE = "{day} {month} {year}"
_MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept|Oct|Nov|Dec"


def joined(*parts: str) -> str:
    return " · ".join(parts)


class Words:
    def __init__(
        self, language: str, messages: NullTranslations, site_name: str = DEFAULT_NAME
    ) -> None:
        self.language, self.site_name = language, site_name
        self.direction = "rtl" if language in _RIGHT_TO_LEFT else "ltr"
        self._, self.ngettext = messages.gettext, messages.ngettext
        # The build puts each language's way with numbers and dates in its catalogue.
        self._convention = partial(messages.pgettext, "CLDR")

    def site_title(self) -> str:
        return titled(self._("Caro: five in a row"), self.site_name)

    def site_description(self) -> str:
        return self._(
            "Play Gomoku under the Vietnamese rule, and learn it with lessons and puzzles. "
            "It is free, and runs in your browser."
        )

    def rule(self) -> str:
        return self._("Five in a row wins, unless both ends are blocked. Six always wins.")

    def missing(self, code: ErrorCode) -> str:
        return {
            ErrorCode.NO_SUCH_ROOM: self._("There is no such room. Check the link or the code."),
            ErrorCode.NO_SUCH_GAME: self._("There is no such game."),
            ErrorCode.NO_SUCH_TOURNAMENT: self._("There is no such tournament. Check the link."),
            ErrorCode.NO_SUCH_PUZZLE: self._(
                "There is no such puzzle. It may have been withdrawn."
            ),
        }.get(code, self._("That was not found."))

    def quoted(self, text: str) -> str:
        """A person's own text, which must not reorder the sentence around it.

        It is isolated only where directions mix, since some apps draw the isolates as boxes.
        """
        text = _DIRECTION_CONTROLS.sub("", text)
        kinds = set(map(unicodedata.bidirectional, text))
        mixes = self.direction == "rtl" or kinds & {"R", "AL", "AN"}
        return f"\u2068{text}\u2069" if mixes else text

    def name(self, person: Person) -> str:
        return self.quoted(person.name or self._("Anonymous"))

    def players(self, x: Person, o: Person) -> str:
        return self._("{x} against {o}").format(x=self.name(x), o=self.name(o))

    def turn(self, side: Side) -> str:
        return self._("{side} to move").format(side=side.name)

    def to_move(self, room: Room) -> str:
        """Until a side is taken in Swap2, the player has none to show."""
        name = self.name(room.seat_on(room.actor).user)
        side = f" ({room.actor.name})" if room.step is Step.PLAY else ""
        return self._("{side} to move").format(side=name + side)

    def winner(self, person: Person) -> str:
        return self._("{name} wins").format(name=self.name(person))

    def result(self, outcome: Outcome | None, x: Person, o: Person) -> str:
        if outcome and outcome.winner:
            return self.winner(x if outcome.winner is Side.X else o)
        return self._("Draw") if outcome else self._("No result")

    def terms(
        self, size: int, clock: TimeControl | None, *, rated: bool, opening: Opening = Opening.FREE
    ) -> str:
        kind = self._("Rated") if rated else self._("Casual")
        named = {Opening.BALANCED: [self._("Balanced")], Opening.SWAP2: [self._("Swap2")]}
        return joined(f"{size}×{size}", self._clock(clock), kind, *named.get(opening, ()))

    def tournament(self, terms: NewTournament) -> str:
        if rounds := terms.rounds:
            length = self.ngettext("{n} round", "{n} rounds", rounds).format(n=rounds)
            return joined(self._("Swiss"), length)
        return joined(self._("Arena"), self._("{minutes} min").format(minutes=terms.minutes))

    def player_count(self, count: int) -> str:
        return self.ngettext("{n} player", "{n} players", count).format(n=count)

    def _clock(self, clock: TimeControl | None) -> str:
        if clock is None:
            return self._("No clock")
        if days := clock.days:
            return self.ngettext("{n} day a move", "{n} days a move", days).format(n=days)
        if clock.per_move:
            return self._("{n} s a move").format(n=clock.per_move)
        minutes = f"{round((clock.seconds or 0) / 60, 2):g}".replace(".", self._convention("."))
        return self._("{minutes} min + {seconds} s").format(
            minutes=minutes, seconds=clock.increment
        )

    def goal(self, length: int) -> str:
        if not length:
            return self._("Find the only defence")
        return self.ngettext("Win in {n} move", "Win in {n} moves", length).format(n=length)

    def day(self, day: date) -> str:
        month = self._convention(_MONTHS).split("|")[day.month - 1]
        return self._convention(_DATE).format(day=day.day, month=month, year=day.year)
