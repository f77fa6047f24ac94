"""This device's push subscription."""

import re
from base64 import urlsafe_b64decode
from enum import Enum
from time import monotonic

import htpy as h
import msgspec
from msgspec import Struct

from backend.wire.errors import ErrorCode
from backend.wire.push import PushKey, PushState, Subscription
from web.py.browser.interface import BrowserError
from web.py.i18n import language
from web.py.i18n.language import _
from web.py.notices.actions import OFFER_PUSH, PUSH_OFF, PUSH_ON
from web.py.online.api import ApiError
from web.py.online.home_feed import HomeFeed
from web.py.online.session import Session
from web.py.shell.app import App
from web.py.shell.errors import RefusalError
from web.py.storage.saved import Saved
from web.py.ui.controls import button
from web.py.ui.layout import Dialog

# A page may stay open for days, and the server may lose its subscription meanwhile.
_CONFIRMED_FOR = 600


class PushStatus(Enum):
    ON = "on"
    OFF = "off"
    DENIED = "denied"
    NEEDS_INSTALL = "needs-install"
    UNSUPPORTED = "unsupported"


class _Wish(Struct, frozen=True):
    wanted: bool = False


class Push:
    """Also has the actions that turn push on and off."""

    def __init__(self, app: App) -> None:
        session = app.shared(Session)
        self._app, self._api, self._manager = app, session.api, app.browser.push
        self._wish = Saved(app.storage, "caro.push", _Wish)
        self._sent: tuple[str | None, str] | None = None
        self._sent_at = 0.0
        self._failed = False
        app.dispatcher.add(self)
        app.preferences.on_change.append(self.keep_up)
        app.shared(HomeFeed).on_home.append(self.keep_up)
        session.on_sign_out.append(lambda: app.tasks.spawn("unsubscribe", self.unsubscribe()))

    @property
    def status(self) -> PushStatus:
        if self._manager.permission is None:
            on_iphone = re.search("iPhone|iPad", self._app.device.user_agent)
            return PushStatus.NEEDS_INSTALL if on_iphone else PushStatus.UNSUPPORTED
        if self._manager.permission == "denied":
            return PushStatus.DENIED
        return PushStatus.ON if self._is_wanted and not self._failed else PushStatus.OFF

    @property
    def _is_wanted(self) -> bool:
        return self._manager.permission == "granted" and self._wish.load().wanted

    @property
    def is_worth_offering(self) -> bool:
        return self.status in (PushStatus.OFF, PushStatus.NEEDS_INSTALL)

    def keep_up(self) -> None:
        """Browsers lose and change subscriptions, so each load sends it again, as does a new
        sign-in or language."""
        if self._is_stale:
            self._app.tasks.spawn("repair push", self._repair())

    async def check(self) -> None:
        """Ask whether the server still has the subscription, and mend it if not."""
        if self._is_wanted:
            if not (await self._api.get("push/subscriptions", PushState)).subscribed:
                self._sent = None
            self.keep_up()

    @property
    def _is_stale(self) -> bool:
        is_old = monotonic() - self._sent_at > _CONFIRMED_FOR
        is_other = self._sent != (self._api.token, language.current())
        return (is_old or is_other) and self._api.token is not None and self._is_wanted

    async def _repair(self) -> None:
        """After a failure that may pass, the next news from the server tries again."""
        try:
            while self._is_stale:
                await self._subscribe()
        except BrowserError:
            self._failed = True
        except ApiError as error:
            if error.code is ErrorCode.BAD_SUBSCRIPTION:
                self._wish.save(_Wish())
                self._app.overlays.toast(_failure_text(), "inbox")
        # It may have been turned off meanwhile, here or in another tab.
        if not self._is_wanted:
            await self.unsubscribe()

    async def _subscribe(self) -> None:
        token, code = self._api.token, language.current()
        key = urlsafe_b64decode(f"{(await self._api.get('push/key', PushKey)).key}==")
        held = await self._manager.subscription(key)
        if not (held and await self._is_accepted(held, code)):
            await self._send(await self._manager.subscribe(key), code)
        self._sent, self._sent_at, self._failed = (token, code), monotonic(), False

    async def _is_accepted(self, subscription: str, code: str) -> bool:
        """The server refuses one that the push service has disowned."""
        try:
            await self._send(subscription, code)
        except ApiError as error:
            if error.code is not ErrorCode.BAD_SUBSCRIPTION:
                raise
            return False
        return True

    async def _send(self, subscription: str, code: str) -> None:
        body = msgspec.json.decode(subscription, type=Subscription)
        await self._api.send("POST", f"push/subscriptions?lang={code}", body)

    async def unsubscribe(self) -> None:
        self._wish.save(_Wish())
        self._sent = None
        await self._manager.unsubscribe()
        # The phone's next user is not to read them.
        await self._manager.clear_notifications()

    @OFFER_PUSH.handler
    def do_offer_push(self) -> None:
        self._app.overlays.open_dialog(lambda: Dialog(_("Notifications"), push_view(self.status)))

    @PUSH_ON.handler
    async def do_push_on(self) -> None:
        if not await self._manager.request_permission():
            return
        failure = RefusalError(_failure_text())
        if not await self._manager.has_service_worker():
            raise failure
        try:
            await self._subscribe()
        except BrowserError:
            raise failure from None
        self._wish.save(_Wish(wanted=True))
        self._app.overlays.close_dialog()
        self._app.overlays.tell(_("Notifications are on for this device."))

    @PUSH_OFF.handler
    async def do_push_off(self) -> None:
        await self._api.send("DELETE", "push/subscriptions")
        await self.unsubscribe()


def _failure_text() -> str:
    return _("This browser could not set up notifications. The inbox still works.")


def push_view(status: PushStatus) -> h.Node:
    text = {
        PushStatus.ON: _("Notifications are on for this device."),
        PushStatus.OFF: _(
            "Be told when it is your move or a friend joins, even while Caro is closed. "
            "Your browser will ask for permission."
        ),
        PushStatus.DENIED: _(
            "Notifications are blocked. Allow them in the browser's settings for this site."
        ),
        PushStatus.NEEDS_INSTALL: _(
            "On an iPhone or iPad, install Caro first: press Share, then Add to Home Screen. "
            "Open it from there and sign in. A guest needs to create an account before that."
        ),
        PushStatus.UNSUPPORTED: _("This browser has no notifications. The inbox still works."),
    }[status]
    actions = {
        PushStatus.ON: button(_("Turn off notifications"), PUSH_OFF),
        PushStatus.OFF: button(_("Turn on notifications"), PUSH_ON, primary=True),
    }
    return [h.p[text], actions.get(status)]
