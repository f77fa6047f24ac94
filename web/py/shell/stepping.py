"""Stepping through a game's moves, and taking them to another screen."""

from typing import NamedTuple

from engine.rules import Game, Side
from web.py.board.actions import ANALYSE, COMPOSE, REVIEW, STEP, VIEW
from web.py.board.study import Study
from web.py.shell.screen import Screen


class Timeline(NamedTuple):
    """The moves that can be stepped through, and the one that has been reached."""

    game: Game
    ply: int
    on_board: int | None = None
    """How many are on the board, if that is not `ply`."""

    @property
    def link(self) -> str:
        return Study.of(self.game).at(self.ply if self.on_board is None else self.on_board).link()


class SteppingScreen(Screen):
    """Handles the stepper and the move list. A subclass gives `timeline` and `show_ply`."""

    def timeline(self) -> Timeline:
        raise NotImplementedError

    def show_ply(self, ply: int) -> None:
        """Put this many of the timeline's moves on the board."""
        raise NotImplementedError

    def my_side(self) -> Side | None:
        """The side that the player had in the timeline's game, if just one was theirs."""
        return None

    def opening_stones(self) -> int:
        """How many of the timeline's first moves were dealt, or placed before sides were taken."""
        return 0

    def looking_back_to(self, ply: int) -> int | None:
        """None at the last move, from where the board follows the game as it goes on."""
        return ply if ply < len(self.timeline().game.moves) else None

    @VIEW.handler
    def do_view(self, ply: int) -> None:
        if moves := self.timeline().game.moves:
            self.show_ply(min(max(ply, 0), len(moves)))

    @STEP.handler
    def do_step(self, moves: int) -> None:
        self.do_view(self.timeline().ply + moves)

    @REVIEW.handler
    def do_review(self) -> None:
        side, stones = self.my_side(), self.opening_stones()
        terms = [side and f"side={side.value}", f"opening={stones}" if stones else None]
        link = Study.of(self.timeline().game).link()
        self.app.router.go("&".join([f"review/{link}", *filter(None, terms)]))

    @ANALYSE.handler
    def do_analyse(self) -> None:
        self.app.router.go(f"analysis/{self.timeline().link}")

    @COMPOSE.handler
    def do_compose(self) -> None:
        self.app.router.go(f"compose/{self.timeline().link}")
