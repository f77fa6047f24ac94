"""The service worker's push subscription and notifications."""

from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from web.py.browser.interface import BrowserError


async def _registration() -> Any:
    """None where there is no service worker, or storage is blocked."""
    with suppress(JsException, AttributeError):
        return await js.navigator.serviceWorker.getRegistration()
    return None


class WorkerPushManager:
    @property
    def permission(self) -> str | None:
        has_push = hasattr(js, "PushManager") and hasattr(js, "Notification")
        return js.Notification.permission if has_push else None

    async def request_permission(self) -> bool:
        return bool(await js.Notification.requestPermission() == "granted")

    async def has_service_worker(self) -> bool:
        return bool(await _registration())

    async def subscription(self, key: bytes) -> str | None:
        """The one that is held, if it was made for this key."""
        try:
            held = await (await js.navigator.serviceWorker.ready).pushManager.getSubscription()
        except JsException as error:
            raise BrowserError from error
        fits = held and held.options.applicationServerKey.to_bytes() == key
        return js.JSON.stringify(held) if fits else None

    async def subscribe(self, key: bytes) -> str:
        """In place of any that is held."""
        try:
            manager = (await js.navigator.serviceWorker.ready).pushManager
            if held := await manager.getSubscription():
                await held.unsubscribe()
            options = to_js({"userVisibleOnly": True, "applicationServerKey": key})
            return str(js.JSON.stringify(await manager.subscribe(options)))
        except JsException as error:
            raise BrowserError from error

    async def unsubscribe(self) -> None:
        with suppress(JsException, AttributeError):
            await (await (await _registration()).pushManager.getSubscription()).unsubscribe()

    async def clear_notifications(self, tag: str | None = None) -> None:
        """A room's id stands for all its tags, and None for every tag."""
        # Safari outside an installed app has no notifications to ask about.
        with suppress(JsException, AttributeError):
            for notification in await (await _registration()).getNotifications():
                if tag in (None, notification.tag.partition("/")[0]):
                    notification.close()
