"""Takes back the notice of the daily puzzle once the puzzle is solved."""

from contextlib import suppress

from backend.wire.notices import DAILY_TAG
from web.py.notices.push import clear_notifications
from web.py.online.api import Api, ApiError
from web.py.shell.app import App
from web.py.shell.deeds import Deed, PuzzleSolved


def watch_daily(app: App, api: Api) -> None:
    async def dismiss() -> None:
        # At worst, the notice stays until tomorrow's replaces it.
        with suppress(ApiError):
            await api.send("DELETE", "me/notices/daily")
        await clear_notifications(DAILY_TAG)

    def on_deed(deed: Deed) -> None:
        if isinstance(deed, PuzzleSolved) and deed.daily and api.token:
            app.spawn("dismiss the daily notice", dismiss())

    app.on_deed.append(on_deed)
