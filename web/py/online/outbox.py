"""Sends the moves that wait for a network, from any screen, as the person who made them."""

import asyncio

from backend.wire.errors import ErrorCode
from backend.wire.rooms import Move
from web.py.i18n.language import _
from web.py.online.api import ApiError, room_path
from web.py.online.session import Session
from web.py.online.unsent import Unsent
from web.py.shell.app import App
from web.py.shell.retry import retry

_RETRY_SECONDS = 3
_MOVED_ON = (ErrorCode.WRONG_PLY, ErrorCode.WRONG_TURN, ErrorCode.GAME_OVER)


class Outbox:
    def __init__(self, app: App) -> None:
        self._app, self._session = app, app.shared(Session)
        self.unsent = Unsent(app.storage)
        self._sender: asyncio.Task[None] | None = None
        self._session.on_player.append(self.send)
        self._session.on_recognised.append(self.send)
        self.send()

    def _moves(self) -> list[tuple[str, Move]]:
        own = self.unsent.of(self._session.user_id)
        return [(each.room, each.message) for each in own if isinstance(each.message, Move)]

    def waiting(self, room: str) -> Move | None:
        return dict(self._moves()).get(room)

    def send(self) -> None:
        if not self._sender or self._sender.done():
            self._sender = asyncio.create_task(self._keep_sending())

    async def _keep_sending(self) -> None:
        while self._moves():
            await retry(self._send_each, _RETRY_SECONDS)

    async def _send_each(self) -> None:
        # The player may change, or another tab send a move, while an earlier one is on its way.
        settled = [await self._settle(*each) for each in self._moves() if each in self._moves()]
        if not all(settled):
            raise ApiError(None)

    async def _settle(self, room: str, move: Move) -> bool:
        """The server applies a move once, however often it comes."""
        try:
            await self._session.api.send("POST", f"{room_path(room)}/moves", move)
        except ApiError as error:
            if error.may_pass or error.code is ErrorCode.SIGN_IN_NEEDED:
                return False
            self.give_up(room, move, None if error.code in _MOVED_ON else str(error))
            self._app.router.screen.refresh()
        else:
            self.unsent.remove(room, move)
        self._app.render()
        return True

    def give_up(self, room: str, move: Move, why: str | None = None) -> None:
        if self.unsent.remove(room, move):
            text = _("Your move {point} was not played.").format(point=move.point)
            why = why or _("The game has moved on.")
            self._app.overlays.toast(f"{text} {why}", f"room/{room}", lasting=True)
