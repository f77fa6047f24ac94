"""Tries and solves that wait for a network or a sign-in. The server counts each just once."""

import asyncio

from backend.wire.accounts import Me
from backend.wire.errors import ErrorCode
from backend.wire.puzzles import PuzzleRating, Try
from web.py.online.api import ApiError
from web.py.online.server import Server
from web.py.progress.exchange import PlayerChangedError
from web.py.progress.waiting import Waiting
from web.py.puzzles.attempt import Attempt
from web.py.puzzles.notebook import FirstTry, Notebook
from web.py.shell.app import App

_RETRY_SECONDS = 5
# These are about the player, and the try can wait for the next.
_NOT_ITS_FAULT = (ErrorCode.SIGN_IN_NEEDED, ErrorCode.ACCOUNT_NEEDED, ErrorCode.BANNED)


class Tries:
    def __init__(self, app: App, server: Server, notebook: Notebook) -> None:
        self._app, self._server, self.notebook = app, server, notebook
        self._lockers = notebook.store.lockers
        self._waiting = self._lockers.waiting
        self._sender: asyncio.Task[None] | None = None
        notebook.on_first_try.append(self._add_try)
        server.on_player.append(self._send)
        self._send()

    def _add_try(self, first: FirstTry) -> None:
        if not first.community:
            made = Try(first.puzzle.id, tuple(map(str, first.moves)))
            self._waiting.add(Waiting(tries=(made,)))
            self._send()

    def add_solve(self, attempt: Attempt) -> None:
        made = Try(attempt.puzzle.id, tuple(map(str, attempt.moves)))
        self._waiting.add(Waiting(solves=(made,)))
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
            except PlayerChangedError:
                return
            await asyncio.sleep(_RETRY_SECONDS)

    async def _send_all(self) -> None:
        api, token = self._server.api, self._server.api.token
        if not (token and (me := await self._server.whoami())):
            return
        self._lockers.admit(token, me)
        self._check(me)
        for solve in self._waiting.load().solves:
            await self._settle(me, "me/solves", solve)
            self._app.screen.refresh()
        if not me.guest:
            for first in self._waiting.load().tries:
                await self._settle(me, "me/tries", first)
            rating = await api.get("me/tries", PuzzleRating)
            self._check(me)
            self.notebook.take_rating(rating.rating)
            self._app.render()

    async def _settle(self, me: Me, path: str, sent: Try) -> None:
        try:
            await self._server.api.send("POST", path, sent)
        except ApiError as error:
            if error.may_pass or error.code in _NOT_ITS_FAULT:
                raise
        self._check(me)
        left = self._waiting.load().without(sent)
        self._waiting.save(left, unsent=left != Waiting())

    def _check(self, me: Me) -> None:
        """Another tab may have changed the player, before this one is told."""
        if self._lockers.person != me.id:
            raise PlayerChangedError
