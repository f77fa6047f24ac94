"""This device's push subscription."""

import re
from base64 import urlsafe_b64decode
from contextlib import suppress
from enum import Enum
from time import monotonic
from typing import Any

import htpy as h
import js
import msgspec
from msgspec import Struct
from pyodide.ffi import JsException, to_js

from backend.wire.errors import ErrorCode
from backend.wire.push import PushKey, PushState, Subscription
from web.py import language
from web.py.controls import button
from web.py.language import _
from web.py.online.api import Api, ApiError
from web.py.saved import Saved
from web.py.shell.app import App
from web.py.shell.screen import RefusalError
from web.py.shell.views import Dialog

# A page may stay open for days, and the server may lose its subscription meanwhile.
_CONFIRMED_FOR = 600


class Standing(Enum):
    ON = "on"
    OFF = "off"
    DENIED = "denied"
    NEEDS_INSTALL = "needs-install"
    UNSUPPORTED = "unsupported"


class _Wish(Struct, frozen=True):
    wanted: bool = False


async def _registration() -> Any:
    """None where there is no service worker, or storage is blocked."""
    with suppress(JsException, AttributeError):
        return await js.navigator.serviceWorker.getRegistration()
    return None


async def clear_notifications(tag: str | None = None) -> None:
    """A room's id stands for all its tags, and None for every tag."""
    # Safari outside an installed app has no notifications to ask about.
    with suppress(JsException, AttributeError):
        for notification in await (await _registration()).getNotifications():
            if tag in (None, notification.tag.partition("/")[0]):
                notification.close()


class Push:
    """Also has the actions that turn push on and off."""

    def __init__(self, app: App, api: Api) -> None:
        self._app, self._api = app, api
        self._wish = Saved(app.storage, "caro.push", _Wish)
        self._sent: tuple[str | None, str] | None = None
        self._sent_at = 0.0
        self._failed = False
        app.add_actions(self)

    @property
    def standing(self) -> Standing:
        if not hasattr(js, "PushManager") or not hasattr(js, "Notification"):
            on_iphone = re.search("iPhone|iPad", js.navigator.userAgent)
            return Standing.NEEDS_INSTALL if on_iphone else Standing.UNSUPPORTED
        if js.Notification.permission == "denied":
            return Standing.DENIED
        return Standing.ON if self._is_wanted and not self._failed else Standing.OFF

    @property
    def _is_wanted(self) -> bool:
        can = hasattr(js, "PushManager") and hasattr(js, "Notification")
        return can and js.Notification.permission == "granted" and self._wish.load().wanted

    @property
    def is_worth_offering(self) -> bool:
        return self.standing in (Standing.OFF, Standing.NEEDS_INSTALL)

    def keep_up(self) -> None:
        """Browsers lose and change subscriptions, so each load sends it again, as does a new
        sign-in or language."""
        if self._is_stale:
            self._app.spawn("repair push", self._repair())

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
        except JsException:
            self._failed = True
        except ApiError as error:
            if error.code is ErrorCode.BAD_SUBSCRIPTION:
                self._wish.save(_Wish())
                self._app.notify(_failure_text(), "inbox")
        # It may have been turned off meanwhile, here or in another tab.
        if not self._is_wanted:
            await self.unsubscribe()

    async def _subscribe(self) -> None:
        token, code = self._api.token, language.current()
        key = urlsafe_b64decode(f"{(await self._api.get('push/key', PushKey)).key}==")
        manager = (await js.navigator.serviceWorker.ready).pushManager
        held = await manager.getSubscription()
        fits = held and held.options.applicationServerKey.to_bytes() == key
        if not (fits and await self._is_accepted(held, code)):
            if held:
                await held.unsubscribe()
            options = to_js({"userVisibleOnly": True, "applicationServerKey": key})
            await self._send(await manager.subscribe(options), code)
        self._sent, self._sent_at, self._failed = (token, code), monotonic(), False

    async def _is_accepted(self, subscription: Any, code: str) -> bool:
        """The server refuses one that the push service has disowned."""
        try:
            await self._send(subscription, code)
        except ApiError as error:
            if error.code is not ErrorCode.BAD_SUBSCRIPTION:
                raise
            return False
        return True

    async def _send(self, subscription: Any, code: str) -> None:
        body = msgspec.json.decode(js.JSON.stringify(subscription), type=Subscription)
        await self._api.send("POST", f"push/subscriptions?lang={code}", body)

    async def unsubscribe(self) -> None:
        self._wish.save(_Wish())
        self._sent = None
        with suppress(JsException, AttributeError):
            await (await (await _registration()).pushManager.getSubscription()).unsubscribe()
        # The phone's next user is not to read them.
        await clear_notifications()

    def do_offer_push(self, _value: str) -> None:
        self._app.open_dialog(lambda: Dialog(_("Notifications"), push_view(self.standing)))

    async def do_push_on(self, _value: str) -> None:
        if await js.Notification.requestPermission() != "granted":
            return
        failure = RefusalError(_failure_text())
        if not await _registration():
            raise failure
        try:
            await self._subscribe()
        except JsException:
            raise failure from None
        self._wish.save(_Wish(wanted=True))
        self._app.close_dialog()
        self._app.tell(_("Notifications are on for this device."))

    async def do_push_off(self, _value: str) -> None:
        await self._api.send("DELETE", "push/subscriptions")
        await self.unsubscribe()


def _failure_text() -> str:
    return _("This browser could not set up notifications. The inbox still works.")


def push_view(standing: Standing) -> h.Node:
    text = {
        Standing.ON: _("Notifications are on for this device."),
        Standing.OFF: _(
            "Be told when it is your move or a friend joins, even while Caro is closed. "
            "Your browser will ask for permission."
        ),
        Standing.DENIED: _(
            "Notifications are blocked. Allow them in the browser's settings for this site."
        ),
        Standing.NEEDS_INSTALL: _(
            "On an iPhone or iPad, install Caro first: press Share, then Add to Home Screen. "
            "Open it from there and sign in. A guest needs to create an account before that."
        ),
        Standing.UNSUPPORTED: _("This browser has no notifications. The inbox still works."),
    }[standing]
    actions = {
        Standing.ON: button(_("Turn off notifications"), "push-off"),
        Standing.OFF: button(_("Turn on notifications"), "push-on", primary=True),
    }
    return [h.p[text], actions.get(standing)]
