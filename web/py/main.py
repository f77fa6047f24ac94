"""The page's entry: takes over from the start-up script."""

import asyncio
import gc
from collections.abc import Callable

from web.py.browser.device_interface import File
from web.py.browser.interface import Browser
from web.py.computer.client import Computer
from web.py.history.play_sharing import share_in_place
from web.py.history.store import GameHistory
from web.py.lobby.waiting import Waiting
from web.py.moderation.banner import Banner
from web.py.moderation.standing import StandingWatch
from web.py.notices.daily import watch_daily
from web.py.notices.push import Push
from web.py.online.badges import show_badges
from web.py.online.fair_play import enforce_fair_play
from web.py.online.home_feed import HomeFeed
from web.py.online.keeping import keep_storage
from web.py.online.outbox import Outbox
from web.py.online.session import Session
from web.py.play.screen import PlayScreen
from web.py.quests.screen import QuestsScreen
from web.py.screens import SCREENS
from web.py.shell.app import App
from web.py.shell.tasks import TaskSlot
from web.py.sign_in.prompt import SignInPrompt
from web.py.sign_in.strangers import StrangersSetting
from web.py.sync.scheduler import SyncScheduler
from web.py.sync.tries import TrySender
from web.py.today.strip import show_today

# These follow what the player does on any screen, so they start with the page, in this order.
_SERVICES: tuple[Callable[[App], object], ...] = (
    PlayScreen,
    QuestsScreen,
    GameHistory,
    share_in_place,
    show_today,
    keep_storage,
)
_ONLINE_SERVICES: tuple[Callable[[App], object], ...] = (
    Session,
    HomeFeed,
    Outbox,
    Push,
    SignInPrompt,
    StrangersSetting,
    Waiting,
    TrySender,
    SyncScheduler,
    show_badges,
    enforce_fair_play,
    watch_daily,
    Banner,
    StandingWatch,
)
# These have the engine ready. Another screen may ask it too, but waits while it starts.
_ENGINE_SCREENS = ("play", "analysis", "review", "puzzles", "puzzle", "compose", "mistakes")


async def main() -> None:
    from web.py.browser.real import RealBrowser

    browser = RealBrowser()
    engine = asyncio.ensure_future(browser.launcher.engine())
    app = await start(browser, Computer(engine))
    browser.launcher.mark_started()
    if app.preferences.settings.sound == "on":
        browser.device.prepare_sound()
    # What exists now lasts as long as the page. Collecting it again and again would pause play.
    gc.freeze()
    gc.enable()
    worker = await engine

    def keep_engine() -> None:
        worker.keep(app.router.name in _ENGINE_SCREENS)

    app.router.on_entered.append(keep_engine)
    keep_engine()


async def start(browser: Browser, computer: Computer) -> App:
    app = App(browser, SCREENS, computer)
    # First, because the services may speak as soon as they exist.
    query, language = app.router.query, browser.launcher.language
    await app.preferences.start(keep_language="lang" in query or query.get("hl") == language)
    for service in _SERVICES + _ONLINE_SERVICES * app.has_server:
        app.shared(service)
    opening = TaskSlot(app.tasks)
    app.device.on_file(lambda file: opening.start(_open_file(app, file)))
    await app.start()
    return app


async def _open_file(app: App, file: File) -> None:
    """A file that is dropped on any screen opens on the analysis board."""
    await app.code.fetch("analysis")
    from web.py.analysis.screen import AnalysisScreen

    await app.shared(AnalysisScreen).game_files.open_file(file)
