"""The screen at `#/puzzles/rush` and `#/puzzles/streak`."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from math import ceil
from random import Random
from time import time

from backend.wire.practice import Practice, RunKind
from engine.rules import Point
from web.py.board.actions import RETRY
from web.py.board.picture import Picture
from web.py.browser.device_interface import Sound
from web.py.i18n.language import _
from web.py.progress.tabs import practice_store
from web.py.puzzles.attempt import Attempt
from web.py.puzzles.sharing import share_result
from web.py.puzzles.source import PuzzleSource
from web.py.rush import views
from web.py.rush.actions import CONFIRM_END_RUN, END_RUN, SHARE_RUN, SKIP, START_RUN
from web.py.rush.run import Result, Run, Runs
from web.py.shell.app import App
from web.py.shell.screen import Screen
from web.py.shell.tasks import TaskSlot
from web.py.storage.saved import Saved
from web.py.ui.controls import danger_button
from web.py.ui.layout import Parts, confirmation

# How long a finished puzzle stays in view, in seconds. The clock is stopped meanwhile.
_SHOWN_FOR = {Result.SOLVED: 0.5, Result.FAILED: 1.5, Result.SKIPPED: 0.0}


class RushScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._source, self._practice = app.shared(PuzzleSource), app.shared(practice_store)
        self._saved = Saved(app.storage, "caro.runs", Runs)
        self._judging = TaskSlot(app.tasks, self._take_back)
        self._rng = Random()
        self._kind: RunKind = "rush"
        self._attempt: Attempt | None = None
        self._is_busy = False
        """Whether a move is being judged, or a finished puzzle is still in view."""

    @property
    def _run(self) -> Run | None:
        """From the storage, since another tab may be on the same run."""
        return self._saved.load().latest.get(self._kind)

    @property
    def _best(self) -> int:
        return self._practice.progress().bests.get(self._kind, 0)

    def _keep(self, run: Run) -> None:
        self._saved.change(lambda runs: Runs(runs.latest | {run.kind: run}))

    def _change(self, how: Callable[[Run], Run]) -> None:
        """Only while the run is at the puzzle that this tab shows."""
        if (run := self._run) and self._attempt and run.puzzle == self._attempt.puzzle.id:
            self._keep(run := how(run))
            if run.score > self._best:
                self._practice.record(Practice(bests={run.kind: run.score}))

    def enter(self, argument: str) -> None:
        self._kind = "streak" if argument.startswith("streak") else "rush"
        self._attempt, self._is_busy = None, False
        self.start_work(self._keep_time())

    def leave(self) -> None:
        super().leave()
        self._judging.stop()
        self._change(lambda run: run.resumed(time()))

    async def _keep_time(self) -> None:
        await self._source.load()
        self._source.fetch_the_rest()
        drawn = None
        while True:
            # A tab in the background must not start the clock that another has stopped.
            if not (self._is_busy or self.app.document.is_hidden):
                self._catch_up()
            run = self._run
            left = run.seconds_left(time()) if run else 0
            if (now := (run, ceil(left), self._attempt)) != drawn:
                drawn = now
                self.app.render()
            await asyncio.sleep(left % 1 or 1)

    def _catch_up(self) -> None:
        """Show the puzzle that the run has reached, or end the run if its time is up."""
        run, collection = self._run, self._source.collection
        if not (run and run.puzzle and collection):
            self._attempt = None
        elif not run.seconds_left(time()):
            self._keep(run.ended(time()))
            if self._attempt:
                self._call_time()
        elif puzzle := collection.by_id.get(run.puzzle):
            if not (self._attempt and self._attempt.puzzle == puzzle):
                self._attempt = Attempt(puzzle, in_run=True)
                self.app.board.preview = None
                self.app.board.reset_zoom()
            if run.is_timed and run.running_since is None:
                self._keep(run.resumed(time()))
        else:
            self._attempt = None
            if not self._source.is_fetching:
                # The run has reached a puzzle that this tab cannot get. Another takes its place.
                self._keep(run.dealt(collection.puzzles, self._rng))
                self._catch_up()

    def _call_time(self) -> None:
        """The board stays for a moment, or a last hurried tap could land on Play again."""
        self._is_busy = True
        self.app.overlays.close_dialog()
        self.app.preferences.play_sound(Sound.END)
        self._judging.start(self._linger(_SHOWN_FOR[Result.FAILED]))

    def parts(self) -> Parts:
        collection, run, board = self._source.collection, self._run, self.app.board
        if not collection or (run and run.puzzle and not self._attempt):
            return {"page": self._source.absence()}
        if run and self._attempt:
            return views.run_parts(
                run, self._attempt, time(), board.preview, zoomed=board.is_zoomed
            )
        bests = self._practice.progress().bests
        return {"page": views.between_runs(self._kind, run, bests, collection)}

    def picture(self) -> Picture | None:
        picture = self._attempt.picture if self._attempt else None
        return replace(picture, placing=None) if picture and self._is_busy else picture

    def choose(self, point: Point) -> None:
        attempt = self._attempt
        if not self._is_busy:
            self._catch_up()
        if self._is_busy or not attempt or attempt is not self._attempt:
            return
        if attempt.ruling:
            self._take_back()
        elif attempt.game.board.is_empty(point):
            self._attempt, self._is_busy = attempt.trying(point), True
            self._change(lambda run: run.paused(time()))
            self.app.preferences.play_sound(Sound[attempt.puzzle.to_move.name])
            self._judging.start(self._judge(self._attempt, point))

    async def _judge(self, attempt: Attempt, move: Point) -> None:
        ruling = await self.app.computer.judge(
            attempt.game.board, move, attempt.left, listed=attempt.is_listed(move)
        )
        self._attempt = after = attempt.ruled(ruling)
        if after.is_solved:
            self.app.preferences.play_sound(Sound.WIN)
            await self._go_on(Result.SOLVED)
        elif not after.is_clean:
            self.app.preferences.play_sound(Sound.END)
            await self._go_on(Result.FAILED)
        else:
            self._is_busy = False
            self._catch_up()

    async def _go_on(self, result: Result) -> None:
        """The result is stored first, so that a reload cannot undo a mistake."""
        collection = self._source.collection
        assert collection
        self._change(lambda run: run.after(result, collection.puzzles, self._rng))
        await self._linger(_SHOWN_FOR[result])

    async def _linger(self, seconds: float) -> None:
        self.app.render()
        await asyncio.sleep(seconds)
        self._is_busy = False
        self._catch_up()

    @RETRY.handler
    def _take_back(self) -> None:
        self._attempt, self._is_busy = self._attempt and self._attempt.taken_back(), False
        self._catch_up()

    @START_RUN.handler
    def do_start(self) -> None:
        if (collection := self._source.collection) and not (self._run and self._run.puzzle):
            self._keep(Run(self._kind, None, self._best).dealt(collection.puzzles, self._rng))
        self._catch_up()

    @SKIP.handler
    def do_skip(self) -> None:
        if not self._is_busy and (run := self._run) and run.can_skip:
            self._is_busy = True
            self._judging.start(self._go_on(Result.SKIPPED))

    @END_RUN.handler
    def do_end(self) -> None:
        proceed = danger_button(_("End the run"), CONFIRM_END_RUN)
        self.app.overlays.open_dialog(lambda: confirmation(_("End this run?"), None, proceed))

    @CONFIRM_END_RUN.handler
    def do_confirm_end(self) -> None:
        self.app.overlays.close_dialog()
        self._judging.stop()
        if run := self._run:
            self._keep(run.ended(time()))
        self._attempt, self._is_busy = None, False

    @SHARE_RUN.handler
    def do_share(self) -> None:
        if run := self._run:
            share_result(self.app, views.share_text(run, self.app.site.name), f"puzzles/{run.kind}")
