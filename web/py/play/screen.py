"""The play screen's behaviour."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import htpy as h
from msgspec import structs

from engine.coach import advise
from engine.rules import SIZES, Board, Game, Point, Side
from puzzles.lessons.library import LESSONS
from web.py.board.actions import GIVE_UP, HINT, RESIGN, RESTORE, UNDO
from web.py.board.picture import Picture
from web.py.board.views import resign_dialog
from web.py.browser.device_interface import Sound
from web.py.browser.interface import StorageChange
from web.py.i18n.language import _
from web.py.play import learner, rule_notes, views
from web.py.play.actions import (
    AGAIN,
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
from web.py.play.coaching import HeldMove
from web.py.play.learner import Learner
from web.py.play.local_game import LEVEL_NUMBERS, LocalGame
from web.py.play.records import Tally, results_of
from web.py.play.setup import Setup, setup_dialog
from web.py.play.state import PlayState
from web.py.play.store import GameStore
from web.py.progress.tabs import practice_store
from web.py.shell.app import App
from web.py.shell.events import AccountDeleted, GamePlayed, PlayerEvent
from web.py.shell.stepping import SteppingScreen, Timeline
from web.py.storage.saved import Saved
from web.py.ui.layout import Parts

# An instant reply is easy to miss, and feels like no opponent at all.
_LEAST_PAUSE = 0.35
# The game that a new one replaced is offered back until this many stones are played.
_MOVES_TO_REPENT = 2
# The tab in which a move was made answers it. Another steps in after this long, as it may be gone.
_OTHER_TAB_SECONDS = 3


class PlayScreen(SteppingScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._store, self._practice = GameStore(app.storage), app.shared(practice_store)
        current, self._previous = self._store.load()
        self._learner = Saved(app.storage, learner.KEY, Learner)
        self.state = PlayState(current, learner=self._learner.load())
        self._is_open = False
        self.today: Callable[[], h.Node] = lambda: None
        """What there is to do today besides playing. A higher layer knows."""
        self.on_ended_again: list[Callable[[LocalGame], object]] = []
        """Told of an ending that `GamePlayed` leaves out: after an undo, or from a position."""
        self._setup = Setup(self._start)
        app.dispatcher.add(self._setup)
        app.computer.on_advice.append(self._note_advice)
        app.browser.on_storage(self._on_storage)
        app.on_player_event.append(self._on_player_event)
        self._obey_query()
        # Another screen may be the first, if the player went there before Python had started.
        self._take_first_moves()

    @property
    def local_game(self) -> LocalGame:
        return self.state.local_game

    def _obey_query(self) -> None:
        local_game, query = self.local_game, self.app.router.query
        size = {str(size): size for size in SIZES}.get(query.get("size", ""), local_game.game.size)
        level = {str(n): n for n in LEVEL_NUMBERS}.get(query.get("level", ""), local_game.level)
        if (size, level) != (local_game.game.size, local_game.level):
            self._begin(LocalGame(Game.new(size), level))

    def _take_first_moves(self) -> None:
        moves = self.app.browser.launcher.take_first_moves()
        self._follow()
        if (opened := self.local_game.opened_with(moves)) != self.local_game:
            self._previous = None if len(moves) > _MOVES_TO_REPENT else self._previous
            self._change(opened)

    def enter(self, argument: str) -> None:
        self._take_first_moves()
        self._is_open = True
        self._change(self.local_game)

    def leave(self) -> None:
        super().leave()
        self._is_open = False

    @property
    def _tally(self) -> Tally:
        return Tally.of(self._practice.progress())

    @property
    def _lessons_done(self) -> frozenset[str]:
        solved = self._practice.progress().lessons
        return frozenset(
            name
            for name in solved.keys() & LESSONS.keys()
            if len(solved[name]) >= len(LESSONS[name].exercises)
        )

    def parts(self) -> Parts:
        tally, lessons_done = self._tally, self._lessons_done
        if (tally, lessons_done) != (self.state.tally, self.state.lessons_done):
            self._show(tally=tally, lessons_done=lessons_done)
        board = self.app.board
        return views.play_parts(self.state, board.preview, zoomed=board.is_zoomed, today=self.today)

    def my_side(self) -> Side | None:
        return self.state.my_side

    def _on_storage(self, change: StorageChange) -> None:
        if change.key == learner.KEY:
            self._learn(lambda stored: stored)
            self.app.render()
        self._follow()

    def _on_player_event(self, event: PlayerEvent) -> None:
        if isinstance(event, AccountDeleted):
            self._learn(lambda _stored: Learner())

    def _learn(self, how: Callable[[Learner], Learner]) -> None:
        """Starts from what is stored, since another tab may have changed it."""
        stored = self._learner.load()
        if (changed := how(stored)) != stored:
            self._learner.save(changed)
        if changed != self.state.learner:
            self._show(learner=changed, held=self.state.held if changed.coach else None)

    def picture(self) -> Picture:
        return self.state.picture

    def _follow(self) -> bool:
        """Take up what another tab has stored. Is the game now other than the one shown?"""
        if not self._store.is_stale:
            return False
        local_game, self._previous = self._store.load()
        differs = replace(local_game, helped=self.local_game.helped) != self.local_game
        if differs:
            self._take_up(local_game, wait=_OTHER_TAB_SECONDS)
        else:
            self._show(local_game=local_game, can_restore=self._previous is not None)
        if self._is_open:
            if differs:
                self.app.board.preview = None
            self.app.render()
        return differs

    def _act(self, how: Callable[[LocalGame], LocalGame]) -> None:
        """What was meant for a game that another tab has since changed is dropped."""
        if not self._follow():
            self._change(how(self.local_game))

    def _begin(self, local_game: LocalGame) -> None:
        self._follow()
        if self.local_game.is_in_progress or self.local_game.outcome:
            self._previous = self.local_game
        self._change(local_game)
        self.app.board.reset_zoom()

    def _change(self, local_game: LocalGame) -> None:
        """Every change of the game comes through here, just after `_follow`."""
        if (outcome := local_game.outcome) and not local_game.counted:
            if results := results_of(local_game):
                self._practice.count(results)
                self._learn(lambda stored: stored.after(local_game))
            self.app.publish(
                GamePlayed(
                    local_game.game,
                    outcome,
                    local_game.level,
                    local_game.side,
                    local_game.helped,
                    local_game.opening,
                    local_game.opening_stones,
                )
            )
            local_game = replace(local_game, counted=True)
        elif outcome and not self.local_game.outcome and local_game.continues(self.local_game):
            for listener in self.on_ended_again:
                listener(local_game)
        self._store.save(local_game, self._previous)
        self._take_up(local_game)

    def _take_up(self, local_game: LocalGame, wait: float = 0) -> None:
        """Ends all thinking about the game as it was."""
        self.stop_work()
        known = self._learner.load()
        note = rule_notes.note_for(local_game, known) if self._is_open else None
        self.state = PlayState(
            local_game,
            self.state.tally,
            can_restore=self._previous is not None,
            learner=known,
            lessons_done=self.state.lessons_done,
            note=note,
        )
        if note:
            self._learn(lambda stored: rule_notes.taught(stored, note))
        if (
            self._is_open
            and local_game.level
            and not local_game.outcome
            and not local_game.person_to_move
        ):
            self.start_work(self._reply(local_game.level, wait))

    def _note_advice(self, board: Board) -> None:
        """Analysis and review can advise on the current game as well as a hint can."""
        self._follow()
        local_game = self.local_game.advised_on(board)
        previous = self._previous and self._previous.advised_on(board)
        if (local_game, previous) != (self.local_game, self._previous):
            self._keep(local_game, previous)

    def _keep(self, local_game: LocalGame, previous: LocalGame | None) -> None:
        self._previous = previous
        self._show(local_game=local_game)
        self._store.save(local_game, previous)

    def _show(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    async def _reply(self, level: int, wait: float) -> None:
        if wait:
            await asyncio.sleep(wait)
        move = self.app.computer.move(self.local_game.game.board, level)
        point, _ = await asyncio.gather(move, asyncio.sleep(_LEAST_PAUSE))
        self._play(point)

    async def _find_hint(self) -> None:
        hint = await self.app.computer.hint(self.local_game.game.board)
        self._show(hint=hint, wants_hint=False)

    def work_failed(self) -> None:
        self._show(wants_hint=False)

    def _play(self, point: Point) -> None:
        if self._follow():
            return
        mover = self.local_game.game.turn
        if len(self.local_game.game.moves) >= _MOVES_TO_REPENT:
            self._previous = None
        self._change(self.local_game.play(point))
        if outcome := self.local_game.outcome:
            by_person = self.local_game.level is None or mover is self.local_game.side
            self.app.preferences.play_sound(
                Sound.WIN if outcome.winner and by_person else Sound.END
            )
        else:
            self.app.preferences.play_sound(Sound.X if mover is Side.X else Sound.O)

    def choose(self, point: Point) -> None:
        if self.state.viewing is not None:
            self._show(viewing=None)
        elif self.local_game.person_to_move and self.local_game.game.board.is_empty(point):
            if self.state.learner.coach:
                self._play_coached(point)
            else:
                self._play(point)

    def _play_coached(self, point: Point) -> None:
        """A held move is held again if it is tapped again, so a double tap cannot play it."""
        if self._follow():
            return
        # The coach's silence is advice too.
        if not self.local_game.helped:
            self._keep(replace(self.local_game, helped=True), self._previous)
        if advice := advise(self.local_game.game.board, point):
            self.stop_work()
            self._show(held=HeldMove(point, advice.attack), hint=None, wants_hint=False)
        else:
            self._play(point)

    @COACH.handler
    def do_coach(self, is_on: bool) -> None:
        self._learn(lambda stored: structs.replace(stored, coach=is_on))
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
        self._show(held=None)

    @PLAY_ANYWAY.handler
    def do_play_anyway(self) -> None:
        if held := self.state.held:
            self._play(held.point)

    @HINT.handler
    def do_hint(self) -> None:
        self.app.board.preview = None
        self._show(viewing=None, held=None)
        if self._follow():
            return
        if self.local_game.person_to_move and not self.state.hint and not self.state.wants_hint:
            self._keep(replace(self.local_game, helped=True), self._previous)
            self._show(wants_hint=True)
            self.start_work(self._find_hint())

    @UNDO.handler
    def do_undo(self) -> None:
        if self.state.held:
            self._show(held=None, viewing=None)
        else:
            self._act(LocalGame.undo)

    @SWAP.handler
    def do_swap(self) -> None:
        self._act(LocalGame.swap)

    @RESIGN.handler
    def do_resign(self) -> None:
        self.app.overlays.open_dialog(resign_dialog)

    @GIVE_UP.handler
    def do_give_up(self) -> None:
        self.app.overlays.close_dialog()
        self._act(LocalGame.resign)

    @DRAW.handler
    def do_draw(self) -> None:
        self._act(LocalGame.agree_draw)

    @NEW.handler
    def do_new(self) -> None:
        self._begin(LocalGame(Game.new(self.local_game.game.size), self.local_game.level))

    @AGAIN.handler
    def do_again(self) -> None:
        self.do_new()

    @MOVE_UP.handler
    def do_move_up(self, level: int) -> None:
        self._begin(LocalGame(Game.new(self.local_game.game.size), level))

    @PLAY_ON_SIZE.handler
    def do_play_on_size(self, size: int) -> None:
        self._begin(LocalGame(Game.new(size), self.local_game.level))

    @SHARE_GAME.handler
    def do_share_game(self) -> None:
        self.app.router.go("game/local/share")

    @RESTORE.handler
    def do_restore(self) -> None:
        if not self._follow() and (previous := self._previous):
            self._previous = None
            self._change(previous)
            self.app.board.reset_zoom()

    def timeline(self) -> Timeline:
        return Timeline(self.local_game.game, self.state.ply)

    def show_ply(self, ply: int) -> None:
        self._show(viewing=self.looking_back_to(ply))

    @SETUP.handler
    def do_setup(self) -> None:
        self.offer_to_play_from(None)

    def offer_to_play_from(self, position: Game | None) -> None:
        """Ask for the opponent of a game from `position`, or from an empty board."""
        self._setup.reset(self.local_game, position)
        self.app.overlays.open_dialog(
            lambda: setup_dialog(self._setup.choices, self._tally, self.state.learner)
        )

    def _start(self, local_game: LocalGame) -> None:
        self.app.overlays.close_dialog()
        self._begin(local_game)
        if self.app.router.screen is not self:
            self.app.router.go("")
