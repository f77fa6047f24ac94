"""Moves that wait for a network. They outlive the page, and any screen sends them."""

import asyncio

from msgspec import Struct

from backend.wire.errors import ErrorCode
from backend.wire.rooms import Move
from web.py.language import _
from web.py.online.api import Api, ApiError, room_path
from web.py.saved import Saved
from web.py.shell.app import App

_RETRY_SECONDS = 3
_MOVED_ON = (ErrorCode.WRONG_PLY, ErrorCode.WRONG_TURN, ErrorCode.GAME_OVER)


class _Waiting(Struct, frozen=True):
    """By room."""

    moves: dict[str, Move] = {}


class Outbox:
    def __init__(self, app: App, api: Api) -> None:
        self._app, self._api = app, api
        self._saved = Saved(app.storage, "caro.outbox", _Waiting)
        self._sender: asyncio.Task[None] | None = None

    def waiting(self, room: str) -> Move | None:
        return self._saved.load().moves.get(room)

    def add(self, room: str, move: Move) -> None:
        self._saved.save(_Waiting(self._saved.load().moves | {room: move}))
        self.send()

    def send(self) -> None:
        if not self._sender or self._sender.done():
            self._sender = asyncio.create_task(self._keep_sending())

    async def _keep_sending(self) -> None:
        while self._api.token and (moves := self._saved.load().moves):
            settled = [await self._settle(room, move) for room, move in moves.items()]
            if not all(settled):
                await asyncio.sleep(_RETRY_SECONDS)

    async def _settle(self, room: str, move: Move) -> bool:
        """The server applies a move once, however often it comes."""
        refusal = None
        try:
            await self._api.send("POST", f"{room_path(room)}/moves", move)
        except ApiError as error:
            if error.may_pass:
                return False
            refusal = error
        left = {
            name: m for name, m in self._saved.load().moves.items() if (name, m) != (room, move)
        }
        self._saved.save(_Waiting(left))
        if refusal:
            why = _("The game has moved on.") if refusal.code in _MOVED_ON else str(refusal)
            text = _("Your move {point} was not played.").format(point=move.point)
            self._app.notify(f"{text} {why}", f"room/{room}", lasting=True)
            self._app.screen.refresh()
        self._app.render()
        return True
