"""Who the player is to the server."""

import re
from collections.abc import Callable

from backend.wire.accounts import Me, SignedIn
from backend.wire.errors import ErrorCode
from web.py.online.actions import SIGN_IN
from web.py.online.api import Api, ApiError
from web.py.online.identity import Identity
from web.py.online.words import error_text
from web.py.shell.app import App

_TOKEN_KEY = "caro.token"


class Session:
    def __init__(self, app: App) -> None:
        self._app = app
        self.api = Api(app, self.expire)
        self.identity = Identity(app.storage)
        self.me: Me | None = None
        self.user_id: str | None = None
        """Whose the token is. Unlike `me`, this is known with no network."""
        self.on_player: list[Callable[[], None]] = []
        """Someone has signed in or out, in any tab."""
        self.on_sign_out: list[Callable[[], None]] = []
        """This tab has dropped the token."""
        self.on_recognised: list[Callable[[], None]] = []
        """`user_id` has become known."""
        self._asks_to_sign_in = False
        self._take_token()
        app.browser.on_storage(lambda _change: self._follow_other_tabs())
        # A page that Back brings out of the browser's cache has missed the storage's events.
        app.browser.on("pageshow", self._follow_other_tabs)

    def _stored_token(self) -> str | None:
        token = self._app.storage.get(_TOKEN_KEY)
        # A damaged token could not even be put in a header.
        return token if token and re.fullmatch(r"[!-~]{1,200}", token) else None

    def _take_token(self) -> None:
        token = self.api.token = self._stored_token()
        self.user_id = self.identity.owner(token) if token else None

    def _follow_other_tabs(self) -> None:
        if self._stored_token() != self.api.token:
            self._become(None)

    def _become(self, me: Me | None) -> None:
        if self._asks_to_sign_in:
            self._asks_to_sign_in = False
            self._app.overlays.toast("")
        self._take_token()
        self.me = me
        for listener in self.on_player:
            listener()
        self._app.router.screen.refresh()
        self._app.render()

    def sign_in(self, signed_in: SignedIn) -> None:
        self.identity.set_owner(signed_in.token, signed_in.user.id)
        self._app.storage.set(_TOKEN_KEY, signed_in.token)
        self._become(signed_in.user)

    def resume(self) -> None:
        """A ban is over, so all that it stopped starts again."""
        self._become(None)

    def forget(self) -> None:
        self._app.storage.remove(_TOKEN_KEY)
        self._become(None)
        for listener in self.on_sign_out:
            listener()

    def expire(self) -> None:
        """The server no longer takes this tab's token. Another tab may have stored a new one."""
        if self._stored_token() not in (self.api.token, None):
            self._become(None)
            return
        self.forget()
        self._asks_to_sign_in = True
        self._app.overlays.toast(error_text(ErrorCode.SIGN_IN_NEEDED), action=SIGN_IN)

    def recognise(self, user: str) -> None:
        """The server has said whose the token is."""
        if self.api.token and user != self.user_id:
            self.user_id = user
            self.identity.set_owner(self.api.token, user)
            for listener in self.on_recognised:
                listener()

    async def whoami(self) -> Me | None:
        while (token := self.api.token) and not self.me:
            try:
                me = await self.api.get("me", Me)
            except ApiError as error:
                if error.code is not ErrorCode.SIGN_IN_NEEDED:
                    raise
            else:
                # The player may have changed meanwhile.
                if token == self.api.token:
                    self.me = me
                    self.recognise(me.id)
        return self.me
