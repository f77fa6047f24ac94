"""The play screen: what each of the player's actions does."""

from collections.abc import Awaitable, Callable

import htpy as h
from msgspec import structs

from engine.openings.swap2 import Choice
from engine.rules import SIZES, Game, Point, Side
from web.py.board.actions import GIVE_UP, HINT, RESIGN, RESTORE, UNDO
from web.py.board.picture import Picture
from web.py.board.views import resign_dialog
from web.py.i18n.language import _
from web.py.play import views
from web.py.play.actions import (
    AGAIN,
    CHOOSE,
    COACH,
    COACHED_GAME,
    DRAW,
    MOVE_UP,
    NEW,
    PLAY_ANYWAY,
    PLAY_ON_SIZE,
    SETUP,
    SHARE_GAME,
    SWAP,
    THINK_AGAIN,
)
from web.py.play.coaching import held_move
from web.py.play.flow import GameFlow
from web.py.play.local_game import LEVEL_NUMBERS, LocalGame
from web.py.play.setup import Setup, setup_dialog
from web.py.play.state import PlayState
from web.py.shell.app import App
from web.py.shell.stepping import SteppingScreen, Timeline
from web.py.ui.layout import Parts


class PlayScreen(SteppingScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._flow = GameFlow(app)
        self.today: Callable[[], h.Node] = lambda: None
        """What there is to do today besides playing. A higher layer knows."""
        self.share: Callable[[LocalGame], Awaitable[None]] = self._share_on_its_page
        """A higher layer has the dialog, and can open it in place."""
        self.on_ended_again = self._flow.on_ended_again
        """Told of an ending that `GamePlayed` leaves out: after an undo, or from a position."""
        self.on_begin = self._flow.on_begin
        """Told just before a new game replaces this one."""
        self._setup = Setup(self._start)
        app.dispatcher.add(self._setup)
        self._obey_query()
        # Another screen may be the first, if the player went there before Python had started.
        self._flow.take_first_moves()

    @property
    def state(self) -> PlayState:
        return self._flow.state

    @property
    def local_game(self) -> LocalGame:
        return self._flow.local_game

    def _obey_query(self) -> None:
        local_game, query = self.local_game, self.app.router.query
        size = {str(size): size for size in SIZES}.get(query.get("size", ""), local_game.game.size)
        level = {str(n): n for n in LEVEL_NUMBERS}.get(query.get("level", ""), local_game.level)
        if (size, level) != (local_game.game.size, local_game.level):
            self._flow.begin(LocalGame(Game.new(size), level))

    def enter(self, argument: str) -> None:
        self._flow.open()

    def leave(self) -> None:
        self._flow.close()

    def parts(self) -> Parts:
        tally, lessons_done = self._flow.standing.tally, self._flow.standing.lessons_done
        if (tally, lessons_done) != (self.state.tally, self.state.lessons_done):
            self._flow.show(tally=tally, lessons_done=lessons_done)
        board = self.app.board
        return views.play_parts(self.state, board.preview, zoomed=board.is_zoomed, today=self.today)

    def picture(self) -> Picture:
        return self.state.picture

    def my_side(self) -> Side | None:
        return self.state.my_side

    def choose(self, point: Point) -> None:
        if self.state.viewing is not None:
            self._flow.show(viewing=None)
        elif self.local_game.can_place and self.local_game.game.board.is_empty(point):
            if self.state.learner.coach and self.local_game.can_be_advised:
                self._play_coached(point)
            else:
                self._play(point)

    def _play(self, point: Point) -> None:
        self._flow.advance(lambda now: now.play(point))

    def _play_coached(self, point: Point) -> None:
        """A held move is held again if it is tapped again, so a double tap cannot play it."""
        if self._flow.follow():
            return
        # The coach's silence is advice too.
        self._flow.note_help()
        if held := held_move(self.local_game.game.board, point):
            self._flow.thinking.stop()
            self._flow.show(held=held, hint=None, wants_hint=False)
        else:
            self._play(point)

    @CHOOSE.handler
    def do_choose(self, choice: Choice) -> None:
        if self.local_game.person_to_move:
            self._flow.advance(lambda now: now.choose(choice))

    @COACH.handler
    def do_coach(self, is_on: bool) -> None:
        self._flow.learn(lambda stored: structs.replace(stored, coach=is_on))
        if is_on:
            self.app.overlays.tell(
                _("The coach will warn you before a losing move. The game counts as helped.")
            )

    @COACHED_GAME.handler
    def do_coached_game(self) -> None:
        self.do_new()
        self.do_coach(True)

    @THINK_AGAIN.handler
    def do_think_again(self) -> None:
        self._flow.show(held=None)

    @PLAY_ANYWAY.handler
    def do_play_anyway(self) -> None:
        if held := self.state.held:
            self._play(held.point)

    @HINT.handler
    def do_hint(self) -> None:
        self.app.board.preview = None
        self._flow.show(viewing=None, held=None)
        if self._flow.follow():
            return
        if self.local_game.can_be_advised and not self.state.hint and not self.state.wants_hint:
            self._flow.note_help()
            self._flow.show(wants_hint=True)
            self._flow.thinking.start(self._find_hint())

    async def _find_hint(self) -> None:
        hint = await self.app.computer.hint(self.local_game.game.board)
        self._flow.show(hint=hint, wants_hint=False)

    @UNDO.handler
    def do_undo(self) -> None:
        if self.state.held:
            self._flow.show(held=None, viewing=None)
        else:
            self._flow.act(LocalGame.undo)

    @SWAP.handler
    def do_swap(self) -> None:
        self._flow.act(LocalGame.swap)

    @RESIGN.handler
    def do_resign(self) -> None:
        self.app.overlays.open_dialog(resign_dialog)

    @GIVE_UP.handler
    def do_give_up(self) -> None:
        self.app.overlays.close_dialog()
        self._flow.act(LocalGame.resign)

    @DRAW.handler
    def do_draw(self) -> None:
        self._flow.act(LocalGame.agree_draw)

    @NEW.handler
    def do_new(self) -> None:
        self._flow.begin(self.local_game.fresh())

    @AGAIN.handler
    def do_again(self) -> None:
        if not self._flow.follow() and self.local_game.outcome:
            self._flow.begin(self.local_game.again())

    @MOVE_UP.handler
    def do_move_up(self, level: int) -> None:
        self._flow.begin(self.local_game.fresh(level=level))

    @PLAY_ON_SIZE.handler
    def do_play_on_size(self, size: int) -> None:
        self._flow.begin(self.local_game.fresh(size=size))

    @SHARE_GAME.handler
    async def do_share_game(self) -> None:
        await self.share(self.local_game)

    async def _share_on_its_page(self, _local_game: LocalGame) -> None:
        self.app.router.go("game/local/share")

    @RESTORE.handler
    def do_restore(self) -> None:
        self._flow.restore()

    def timeline(self) -> Timeline:
        return Timeline(self.local_game.game, self.state.ply)

    def opening_stones(self) -> int:
        return self.local_game.opening_stones

    def show_ply(self, ply: int) -> None:
        self._flow.show(viewing=self.looking_back_to(ply))

    @SETUP.handler
    def do_setup(self) -> None:
        self.offer_to_play_from(None)

    def offer_to_play_from(self, position: Game | None) -> None:
        """Ask for the opponent of a game from `position`, or from an empty board."""
        self._setup.reset(self.local_game, position)
        self.app.overlays.open_dialog(
            lambda: setup_dialog(self._setup.choices, self._flow.standing.tally, self.state.learner)
        )

    def _start(self, local_game: LocalGame) -> None:
        self.app.overlays.close_dialog()
        self._flow.begin(local_game)
        if self.app.router.screen is not self:
            self.app.router.go("")
