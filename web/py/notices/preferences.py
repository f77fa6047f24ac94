"""Changing which notices the player gets."""

from collections.abc import Callable

import htpy as h
from msgspec.structs import replace

from backend.wire.notices import NoticePreferences
from web.py.i18n.language import _
from web.py.online.session import Session
from web.py.shell.app import App
from web.py.ui.action_types import Press

PREFERENCES = "me/notices/preferences"
Change = Callable[[NoticePreferences], NoticePreferences]


async def change_preferences(app: App, change: Change) -> None:
    """Made to what the server has, which another tab may have changed."""
    api = app.shared(Session).api
    stored = await api.get(PREFERENCES, NoticePreferences)
    if (wish := change(stored)) != stored:
        wish = replace(wish, zone=app.device.time_zone if wish.daily_puzzle else None)
        await api.send("PUT", PREFERENCES, wish)


def seeking_label() -> str:
    return _("Tell me when a friend is looking for a game")


def switch(label: str, press: Press, *, is_on: bool) -> h.Element:
    state = str(is_on).lower()
    return h.button(".switch", press.attributes, role="switch", aria_checked=state)[label]
