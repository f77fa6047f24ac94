"""The play screen's behaviour."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import js

from engine.rules import SIZES, Board, Game, Point, Side
from web.py.analysis.study import Study
from web.py.board.picture import Picture, looked_back_to
from web.py.browser import dom
from web.py.browser.sound import Sound
from web.py.play import views
from web.py.play.records import Tally, results_of
from web.py.play.setup import Setup, setup_dialog
from web.py.play.sitting import LEVEL_NUMBERS, Sitting
from web.py.play.store import GameStore
from web.py.play.views import Table
from web.py.progress.practice import PracticeStore
from web.py.shell.app import App
from web.py.shell.deeds import GameFinished
from web.py.shell.screen import Screen
from web.py.shell.views import Parts

# An instant reply is easy to miss, and feels like no opponent at all.
_LEAST_PAUSE = 0.35
# The game that a new one replaced is offered back until this many stones are played.
_MOVES_TO_REPENT = 2
# The tab in which a move was made answers it. Another steps in after this long, as it may be gone.
_OTHER_TAB_SECONDS = 3


class PlayScreen(Screen):
    name = "play"

    def __init__(self, app: App, practice: PracticeStore) -> None:
        super().__init__(app)
        self._store, self._practice = GameStore(app.storage), practice
        current, self._previous = self._store.load()
        self.table = Table(current)
        self._is_open = False
        self._setup = Setup(self._start)
        app.add_actions(self._setup)
        app.computer.on_advice.append(self._note_advice)
        dom.listen(js.window, "storage", lambda _event: self._follow())
        self._obey_query()

    @property
    def sitting(self) -> Sitting:
        return self.table.sitting

    def _obey_query(self) -> None:
        sitting, query = self.sitting, self.app.query
        size = {str(size): size for size in SIZES}.get(query.get("size", ""), sitting.game.size)
        level = {str(n): n for n in LEVEL_NUMBERS}.get(query.get("level", ""), sitting.level)
        if (size, level) != (sitting.game.size, sitting.level):
            self._begin(Sitting(Game.new(size), level))

    def enter(self, argument: str) -> None:
        first_tap, js.caro.firstTap = js.caro.firstTap, ""
        self._follow()
        self._is_open = True
        self._change(self.sitting)
        if first_tap and self.sitting.game == Game.new(self.sitting.game.size):
            self.choose(Point.parse(first_tap))

    def leave(self) -> None:
        super().leave()
        self._is_open = False

    @property
    def _tally(self) -> Tally:
        return Tally.of(self._practice.progress())

    def parts(self) -> Parts:
        if (tally := self._tally) != self.table.tally:
            self._show(tally=tally)
        board = self.app.board
        return views.play_parts(self.table, board.preview, zoomed=board.is_zoomed)

    def picture(self) -> Picture:
        return self.table.picture

    def _follow(self) -> bool:
        """Take up what another tab has stored. Is the game now other than the one shown?"""
        if not self._store.is_stale:
            return False
        sitting, self._previous = self._store.load()
        differs = replace(sitting, helped=self.sitting.helped) != self.sitting
        if differs:
            self._take_up(sitting, wait=_OTHER_TAB_SECONDS)
        else:
            self._show(sitting=sitting, can_restore=self._previous is not None)
        if self._is_open:
            if differs:
                self.app.board.preview = None
            self.app.render()
        return differs

    def _act(self, how: Callable[[Sitting], Sitting]) -> None:
        """What was meant for a game that another tab has since changed is dropped."""
        if not self._follow():
            self._change(how(self.sitting))

    def _begin(self, sitting: Sitting) -> None:
        self._follow()
        if self.sitting.is_in_progress:
            self._previous = self.sitting
        self._change(sitting)
        self.app.board.reset_zoom()

    def _change(self, sitting: Sitting) -> None:
        """Every change of the game comes through here, just after `_follow`."""
        if (outcome := sitting.outcome) and not sitting.counted:
            if results := results_of(sitting):
                self._practice.count(results)
            self.app.did(
                GameFinished(sitting.game, outcome, sitting.level, sitting.side, sitting.helped)
            )
            sitting = replace(sitting, counted=True)
        self._store.save(sitting, self._previous)
        self._take_up(sitting)

    def _take_up(self, sitting: Sitting, wait: float = 0) -> None:
        """Ends all thinking about the game as it was."""
        self.stop_work()
        self.table = Table(sitting, self.table.tally, can_restore=self._previous is not None)
        if self._is_open and sitting.level and not sitting.outcome and not sitting.person_to_move:
            self.start_work(self._reply(sitting.level, wait))

    def _note_advice(self, board: Board) -> None:
        """Analysis and review can advise on the game in hand as well as a hint can."""
        self._follow()
        sitting = self.sitting.advised_on(board)
        previous = self._previous and self._previous.advised_on(board)
        if (sitting, previous) != (self.sitting, self._previous):
            self._keep(sitting, previous)

    def _keep(self, sitting: Sitting, previous: Sitting | None) -> None:
        self._previous = previous
        self._show(sitting=sitting)
        self._store.save(sitting, previous)

    def _show(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    async def _reply(self, level: int, wait: float) -> None:
        if wait:
            await asyncio.sleep(wait)
        move = self.app.computer.move(self.sitting.game.board, level)
        point, _ = await asyncio.gather(move, asyncio.sleep(_LEAST_PAUSE))
        self._play(point)

    async def _find_hint(self) -> None:
        hint = await self.app.computer.hint(self.sitting.game.board)
        self._show(hint=hint, wants_hint=False)

    def work_failed(self) -> None:
        self._show(wants_hint=False)

    def _play(self, point: Point) -> None:
        if self._follow():
            return
        mover = self.sitting.game.turn
        if len(self.sitting.game.moves) >= _MOVES_TO_REPENT:
            self._previous = None
        self._change(self.sitting.play(point))
        if outcome := self.sitting.outcome:
            by_person = self.sitting.level is None or mover is self.sitting.side
            self.app.play(Sound.WIN if outcome.winner and by_person else Sound.END)
        else:
            self.app.play(Sound.X if mover is Side.X else Sound.O)

    def choose(self, point: Point) -> None:
        if self.table.viewing is not None:
            self._show(viewing=None)
        elif self.sitting.person_to_move and self.sitting.game.board.is_empty(point):
            self._play(point)

    def do_hint(self, _value: str) -> None:
        self.app.board.preview = None
        self._show(viewing=None)
        if self._follow():
            return
        if self.sitting.person_to_move and not self.table.hint and not self.table.wants_hint:
            self._keep(replace(self.sitting, helped=True), self._previous)
            self._show(wants_hint=True)
            self.start_work(self._find_hint())

    def do_undo(self, _value: str) -> None:
        self._act(Sitting.undo)

    def do_swap(self, _value: str) -> None:
        self._act(Sitting.swap)

    def do_resign(self, _value: str) -> None:
        self.app.open_dialog(views.resign_dialog)

    def do_give_up(self, _value: str) -> None:
        self.app.close_dialog()
        self._act(Sitting.resign)

    def do_draw(self, _value: str) -> None:
        self._act(Sitting.agree_draw)

    def do_new(self, _value: str) -> None:
        self._begin(Sitting(Game.new(self.sitting.game.size), self.sitting.level))

    do_again = do_new

    def do_move_up(self, level: str) -> None:
        self._begin(Sitting(Game.new(self.sitting.game.size), int(level)))

    def do_restore(self, _value: str) -> None:
        if not self._follow() and (previous := self._previous):
            self._previous = None
            self._change(previous)
            self.app.board.reset_zoom()

    def do_view(self, ply: str) -> None:
        self._show(viewing=looked_back_to(int(ply), self.sitting.game))

    def do_step(self, step: str) -> None:
        self.do_view(str(self.table.ply + int(step)))

    def do_review(self, _value: str) -> None:
        self.app.go(f"review/{Study.of(self.sitting.game).link()}")

    def do_setup(self, _value: str) -> None:
        self.offer_to_play_from(None)

    def offer_to_play_from(self, position: Game | None) -> None:
        """Ask for the opponent of a game from `position`, or from an empty board."""
        self._setup.reset(self.sitting, position)
        self.app.open_dialog(lambda: setup_dialog(self._setup.choices, self._tally))

    def _start(self, sitting: Sitting) -> None:
        self.app.close_dialog()
        self._begin(sitting)
        if self.app.screen is not self:
            self.app.go("")
