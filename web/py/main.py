"""The page's entry: takes over from the start-up script."""

import asyncio
import gc

import js

from web.py.browser import dom, sound
from web.py.computer.link import Computer
from web.py.screens import OnlineScreens, Screens
from web.py.shell.app import App

# The share of the progress bar that is left for each interpreter's start.
_START_SHARE = 0.05


async def main() -> None:
    worker = asyncio.ensure_future(js.caro.engine)
    app = App(Computer(worker))
    # First, because the screens may speak as soon as they exist.
    await app.preferences.start()
    await app.start(OnlineScreens(app, js.caro.server) if js.caro.server else Screens(app))
    app.preferences.follow_other_tabs()
    dom.root.dataset.started = ""
    js.caro.advance(_START_SHARE)
    js.caro.onStarted()
    if app.preferences.settings.sound == "on":
        sound.prepare()
    # What exists now lasts as long as the page. Collecting it again and again would pause play.
    gc.freeze()
    gc.enable()
    await worker
    dom.root.dataset.ready = ""
    js.caro.onReady()
