"""The dialog that chooses the opponent and the board for the next game."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import htpy as h

from engine.openings.rule import Opening
from engine.rules import SIZES, Game
from web.py.board.opening_words import opening_choice
from web.py.i18n.language import _
from web.py.play.actions import (
    NEXT_LEVEL,
    NEXT_OPENING,
    NEXT_OPPONENT,
    NEXT_SIZE,
    START_GAME,
    Opponent,
)
from web.py.play.ladder import ladder, portrait
from web.py.play.learner import Learner
from web.py.play.local_game import FIRST_LEVEL, LocalGame
from web.py.play.records import Tally
from web.py.ui.controls import button, choice
from web.py.ui.layout import Dialog


@dataclass(frozen=True)
class Choices:
    game: Game
    level: int
    two_players: bool
    from_position: bool
    opening: Opening = Opening.FREE

    def local_game(self) -> LocalGame:
        level = None if self.two_players else self.level
        # A game taken up in the middle says nothing of who can beat a level.
        counted = self.game != Game.new(self.game.size)
        return LocalGame(self.game, level, self.game.turn, counted=counted, opening=self.opening)


class Setup:
    """Holds the choices while the dialog is open, and has its actions."""

    def __init__(self, begin: Callable[[LocalGame], None]) -> None:
        self._begin = begin
        self.reset(LocalGame())

    def reset(self, like: LocalGame, position: Game | None = None) -> None:
        game = position or Game.new(like.game.size)
        level, opening = like.level or FIRST_LEVEL, Opening.FREE if position else like.opening
        self.choices = Choices(game, level, like.level is None, bool(position), opening)

    @NEXT_OPPONENT.handler
    def do_next_opponent(self, kind: Opponent) -> None:
        self.choices = replace(self.choices, two_players=kind == "person")

    @NEXT_LEVEL.handler
    def do_next_level(self, level: int) -> None:
        self.choices = replace(self.choices, level=level)

    @NEXT_SIZE.handler
    def do_next_size(self, size: int) -> None:
        self.choices = replace(self.choices, game=Game.new(size))

    @NEXT_OPENING.handler
    def do_next_opening(self, opening: Opening) -> None:
        self.choices = replace(self.choices, opening=opening)

    @START_GAME.handler
    def do_start(self) -> None:
        self._begin(self.choices.local_game())


def setup_dialog(choices: Choices, tally: Tally, learner: Learner) -> Dialog:
    opponents: dict[Opponent, str] = {"computer": _("Computer"), "person": _("Two players")}
    opponent: Opponent = "person" if choices.two_players else "computer"
    sizes = {size: f"{size}×{size}" for size in SIZES}
    title, start = _("Opponent and board"), _("Start a new game")
    if choices.from_position:
        title = _("Play from this position")
        start = _("Play as {side}").format(side=choices.game.turn.name)
    return Dialog(
        title,
        h.div(".setup")[
            choice(_("Opponent"), NEXT_OPPONENT, opponents, opponent),
            not choices.two_players and ladder(choices.level, tally, learner),
            not choices.two_players and portrait(choices.level, tally, learner),
            not choices.from_position and choice(_("Board"), NEXT_SIZE, sizes, choices.game.size),
            not choices.from_position and opening_choice(NEXT_OPENING, choices.opening),
            h.div(".buttons.pinned")[button(start, START_GAME, primary=True)],
        ],
    )
