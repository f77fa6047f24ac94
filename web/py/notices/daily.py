"""Takes back the notice of the daily puzzle once the puzzle is solved."""

from contextlib import suppress

from backend.wire.notices import DAILY_TAG
from web.py.online.api import ApiError
from web.py.online.session import Session
from web.py.shell.app import App
from web.py.shell.events import PlayerEvent, PuzzleSolved


def watch_daily(app: App) -> None:
    api = app.shared(Session).api

    async def dismiss() -> None:
        # At worst, the notice stays until tomorrow's replaces it.
        with suppress(ApiError):
            await api.send("DELETE", "me/notices/daily")
        await app.browser.push.clear_notifications(DAILY_TAG)

    def on_event(event: PlayerEvent) -> None:
        if isinstance(event, PuzzleSolved) and event.daily and api.token:
            app.tasks.spawn("dismiss the daily notice", dismiss())

    app.on_player_event.append(on_event)
