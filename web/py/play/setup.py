"""The dialog that chooses the opponent and the board for the next game."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import htpy as h

from engine.ladder import RATINGS
from engine.rules import SIZES, Game
from web.py.controls import button, choice
from web.py.language import _
from web.py.play.records import Tally
from web.py.play.sitting import FIRST_LEVEL, LEVEL_NUMBERS, Sitting
from web.py.play.views import level_name
from web.py.shell.views import Dialog


@dataclass(frozen=True)
class Choices:
    game: Game
    level: int
    two_players: bool
    from_position: bool

    def sitting(self) -> Sitting:
        level = None if self.two_players else self.level
        # A game taken up in the middle says nothing of who can beat a level.
        return Sitting(
            self.game, level, self.game.turn, counted=self.game != Game.new(self.game.size)
        )


class Setup:
    """Holds the choices while the dialog is open, and has its actions."""

    def __init__(self, begin: Callable[[Sitting], None]) -> None:
        self._begin = begin
        self.reset(Sitting())

    def reset(self, like: Sitting, position: Game | None = None) -> None:
        game = position or Game.new(like.game.size)
        self.choices = Choices(game, like.level or FIRST_LEVEL, like.level is None, bool(position))

    def do_next_opponent(self, kind: str) -> None:
        self.choices = replace(self.choices, two_players=kind == "person")

    def do_next_level(self, level: str) -> None:
        self.choices = replace(self.choices, level=int(level))

    def do_next_size(self, size: str) -> None:
        self.choices = replace(self.choices, game=Game.new(int(size)))

    def do_start(self, _value: str) -> None:
        self._begin(self.choices.sitting())


def _level_choice(chosen: int, tally: Tally) -> h.Node:
    levels = {
        str(level): h.span(class_={"beaten": tally.score(level).wins > 0})[
            h.b[level], h.small[RATINGS[level]]
        ]
        for level in LEVEL_NUMBERS
    }
    score = tally.score(chosen)
    results = _("Won {wins} · Drawn {draws} · Lost {losses}")
    return [
        choice(_("Level, and its rating"), "next-level", levels, chosen),
        h.p(".tally")[
            h.b[level_name(chosen)],
            " ",
            results.format(wins=score.wins, draws=score.draws, losses=score.losses),
        ],
    ]


def setup_dialog(choices: Choices, tally: Tally) -> Dialog:
    opponents = {"computer": _("Computer"), "person": _("Two players")}
    opponent = "person" if choices.two_players else "computer"
    sizes = {str(size): f"{size}×{size}" for size in SIZES}
    title, start = _("Opponent and board"), _("Start a new game")
    if choices.from_position:
        title = _("Play from this position")
        start = _("Play as {side}").format(side=choices.game.turn.name)
    return Dialog(
        title,
        [
            choice(_("Opponent"), "next-opponent", opponents, opponent),
            not choices.two_players and _level_choice(choices.level, tally),
            not choices.from_position and choice(_("Board"), "next-size", sizes, choices.game.size),
            h.div(".buttons")[button(start, "start", primary=True)],
        ],
    )
