"""Tries and solves that wait for a network or a sign-in. The server counts each just once."""

from contextlib import suppress

from backend.wire.accounts import Me
from backend.wire.errors import ErrorCode
from backend.wire.puzzles import PuzzleRating, Try
from web.py.online.api import ApiError
from web.py.online.session import Session
from web.py.progress.unsent_tries import UnsentTries
from web.py.puzzles.attempt import Attempt
from web.py.puzzles.store import FirstTry, puzzle_store
from web.py.shell.app import App
from web.py.shell.retry import retry
from web.py.shell.tasks import TaskSlot
from web.py.sync.exchange import PlayerChangedError

_RETRY_SECONDS = 5
# These are about the player, and the try can wait for the next.
_NOT_ITS_FAULT = (ErrorCode.SIGN_IN_NEEDED, ErrorCode.ACCOUNT_NEEDED, ErrorCode.BANNED)


class TrySender:
    def __init__(self, app: App) -> None:
        self._app, self._session = app, app.shared(Session)
        self.puzzle_store = app.shared(puzzle_store)
        self._player_stores = self.puzzle_store.store.player_stores
        self._waiting = self._player_stores.waiting
        self._sender = TaskSlot(app.tasks)
        self.puzzle_store.on_first_try.append(self._add_try)
        self._session.on_player.append(self._send)
        self._send()

    def _add_try(self, first: FirstTry) -> None:
        if not first.community:
            made = Try(first.puzzle.id, tuple(map(str, first.moves)))
            self._waiting.add(UnsentTries(tries=(made,)))
            self._send()

    def add_solve(self, attempt: Attempt) -> None:
        made = Try(attempt.puzzle.id, tuple(map(str, attempt.moves)))
        self._waiting.add(UnsentTries(solves=(made,)))
        self._send()

    def _send(self) -> None:
        """Starts afresh, since what is under way may be for another player, or out of date."""
        self._sender.start(self._keep_sending())

    async def _keep_sending(self) -> None:
        with suppress(ApiError, PlayerChangedError):
            await retry(self._send_all, _RETRY_SECONDS)

    async def _send_all(self) -> None:
        api, token = self._session.api, self._session.api.token
        if not (token and (me := await self._session.whoami())):
            return
        self._player_stores.admit(token, me)
        self._check(me)
        for solve in self._waiting.load().solves:
            await self._settle(me, "me/solves", solve)
            self._app.router.screen.refresh()
        if not me.guest:
            for first in self._waiting.load().tries:
                await self._settle(me, "me/tries", first)
            rating = await api.get("me/tries", PuzzleRating)
            self._check(me)
            self.puzzle_store.take_rating(rating.rating)
            self._app.render()

    async def _settle(self, me: Me, path: str, sent: Try) -> None:
        try:
            await self._session.api.send("POST", path, sent)
        except ApiError as error:
            if error.may_pass or error.code in _NOT_ITS_FAULT:
                raise
        self._check(me)
        left = self._waiting.load().without(sent)
        self._waiting.save(left, unsent=left != UnsentTries())

    def _check(self, me: Me) -> None:
        """Another tab may have changed the player, before this one is told."""
        if self._player_stores.person != me.id:
            raise PlayerChangedError
