"""The engine's analysis of the position on show, which runs until it is stopped."""

import asyncio

from engine.review import Progress
from engine.rules import Board
from web.py.computer.deepen_request import DeepenRequest
from web.py.shell.app import App
from web.py.shell.tasks import TaskSlot


class LiveAnalysis:
    def __init__(self, app: App) -> None:
        self._app, self._work = app, TaskSlot(app.tasks, self._end)
        self._board: Board | None = None
        self.progress: Progress | None = None
        self.is_thinking = False
        self._visibility_changed = asyncio.Event()
        app.browser.on("visibilitychange", self._visibility_changed.set)

    def follow(self, board: Board | None, *, think: bool) -> None:
        """What it has found stays on show while it is stopped, until the position changes."""
        if board != self._board:
            self._work.stop()
            self._board, self.progress, self.is_thinking = board, None, False
        if not (board and think):
            self._work.stop()
            self._end()
        elif not self.is_thinking:
            self.is_thinking = True
            self._work.start(self._think(board))

    async def _think(self, board: Board) -> None:
        app = self._app
        while not self._is_settled(board):
            while app.document.is_hidden:
                self._visibility_changed.clear()
                await self._visibility_changed.wait()
            app.computer.advise(board)
            self.progress = await app.computer.ask(DeepenRequest(board), Progress)
            app.render()
            # A step can end at once, on a board that is nearly full.
            await asyncio.sleep(0.02)
        self._end()

    def _is_settled(self, board: Board) -> bool:
        progress = self.progress
        return bool(progress and (progress.assessment.analysis.proof or board.is_deadlocked()))

    def _end(self) -> None:
        self.is_thinking = False
