"""Tries and solves that wait for a network or a sign-in. The server counts each just once."""

import asyncio

from msgspec import Struct
from msgspec.structs import replace

from backend.wire.errors import ErrorCode
from backend.wire.puzzles import PuzzleRating, Try
from web.py.online.api import ApiError
from web.py.online.server import Server
from web.py.puzzles.attempt import Attempt
from web.py.puzzles.notebook import FirstTry, Notebook
from web.py.saved import Saved
from web.py.shell.app import App

_RETRY_SECONDS = 5
# These are about the player, and the try can wait for the next.
_NOT_ITS_FAULT = (ErrorCode.SIGN_IN_NEEDED, ErrorCode.ACCOUNT_NEEDED, ErrorCode.BANNED)


class _Waiting(Struct, frozen=True):
    """First tries at shipped puzzles, and solves of community ones, each in order."""

    tries: tuple[Try, ...] = ()
    solves: tuple[Try, ...] = ()


class Tries:
    def __init__(self, app: App, server: Server, notebook: Notebook) -> None:
        self._app, self._server, self.notebook = app, server, notebook
        self._saved = Saved(app.storage, "caro.tries", _Waiting)
        self._sender: asyncio.Task[None] | None = None
        notebook.on_first_try.append(self._add_try)
        server.on_player.append(self._send)
        self._send()

    def _add_try(self, first: FirstTry) -> None:
        if not first.community:
            waiting, made = self._saved.load(), Try(first.puzzle.id, tuple(map(str, first.moves)))
            self._saved.save(replace(waiting, tries=(*waiting.tries, made)))
            self._send()

    def add_solve(self, attempt: Attempt) -> None:
        waiting, made = self._saved.load(), Try(attempt.puzzle.id, tuple(map(str, attempt.moves)))
        self._saved.save(replace(waiting, solves=(*_without(waiting.solves, made), made)))
        self._send()

    def _send(self) -> None:
        """Starts afresh, since what is under way may be for another player, or out of date."""
        if self._sender:
            self._sender.cancel()
        self._sender = asyncio.create_task(self._keep_sending())

    async def _keep_sending(self) -> None:
        while True:
            try:
                await self._send_all()
                return
            except ApiError as error:
                if not error.may_pass:
                    return
            await asyncio.sleep(_RETRY_SECONDS)

    async def _send_all(self) -> None:
        if not (me := await self._server.whoami()):
            return
        for solve in self._saved.load().solves:
            await self._settle("me/solves", solve)
            self._app.screen.refresh()
        if not me.guest:
            for first in self._saved.load().tries:
                await self._settle("me/tries", first)
            self.notebook.take_rating((await self._server.api.get("me/tries", PuzzleRating)).rating)
            self._app.render()

    async def _settle(self, path: str, sent: Try) -> None:
        try:
            await self._server.api.send("POST", path, sent)
        except ApiError as error:
            if error.may_pass or error.code in _NOT_ITS_FAULT:
                raise
        waiting = self._saved.load()
        self._saved.save(_Waiting(_without(waiting.tries, sent), _without(waiting.solves, sent)))


def _without(tries: tuple[Try, ...], gone: Try) -> tuple[Try, ...]:
    return tuple(other for other in tries if other.puzzle != gone.puzzle)
