"""The pattern that every screen follows."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine
from typing import TYPE_CHECKING, ClassVar

from engine.rules import Point
from web.py.board.picture import Picture
from web.py.shell.views import Parts

if TYPE_CHECKING:
    from web.py.shell.app import App


class RefusalError(Exception):
    """An action cannot be done. Its text, in the player's language, is shown to them."""


class Screen:
    """Holds state, and describes it as a picture for the board and as parts of the page.

    A control with `data-action="name"` calls `do_name(value)`, and a form with
    `data-submit="name"` calls `submit_name(fields)`. Either may be a coroutine. The app draws again
    after each; anything else that changes the state calls `app.render()` itself.
    """

    name: ClassVar[str]
    """The screen is at `#/name`, or `#/name/argument`."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._task: asyncio.Task[None] | None = None

    def enter(self, argument: str) -> None:
        """The address has come to this screen."""

    def refresh(self) -> None:
        """Who the player is, or what the server has for them, has changed."""

    def leave(self) -> None:
        self.stop_work()

    def parts(self) -> Parts:
        raise NotImplementedError

    def picture(self) -> Picture | None:
        return None

    def choose(self, point: Point) -> None:
        """The player has chosen this point on the board."""

    def start_work(self, work: Coroutine[None, None, None]) -> None:
        """Run `work` in place of any earlier work, which then has no further effect."""
        self.stop_work()
        self._task = asyncio.create_task(work)
        self._task.add_done_callback(self._work_done)

    def stop_work(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    def work_failed(self) -> None:
        """Stop showing that work is under way. The app tells the player why."""

    def _work_done(self, task: asyncio.Task[None]) -> None:
        if self._task is task:
            self._task = None
        if not task.cancelled() and (error := task.exception()):
            self.work_failed()
            self.app.report(error)
        self.app.render()
