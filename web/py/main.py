"""The page's entry: takes over from the start-up script."""

import asyncio

import js

from web.py.analysis.screen import AnalysisScreen
from web.py.browser import dom
from web.py.computer.link import Computer
from web.py.lessons.screen import LearnScreen
from web.py.online.screens import online_screens
from web.py.play.screen import PlayScreen
from web.py.puzzles.notebook import Notebook
from web.py.puzzles.screen import PuzzlesScreen
from web.py.quests.screen import QuestsScreen
from web.py.review.screen import ReviewScreen
from web.py.rules.screen import RulesScreen
from web.py.shell.app import App

# The share of the progress bar that is left for each interpreter's start.
_START_SHARE = 0.05


async def main() -> None:
    worker = asyncio.ensure_future(js.caro.engine)
    app = App(Computer(worker))
    # First, because the screens may speak as soon as they exist.
    await app.preferences.start()
    play = PlayScreen(app)
    screens = [play, AnalysisScreen(app, play), ReviewScreen(app, play), RulesScreen(app)]
    notebook = Notebook(app.storage)
    screens.append(PuzzlesScreen(app, notebook))
    screens.append(LearnScreen(app))
    screens.append(quests := QuestsScreen(app))
    if js.caro.server:
        screens += online_screens(app, js.caro.server, play, notebook, quests)
    app.start(*screens)
    dom.root.dataset.started = ""
    js.caro.advance(_START_SHARE)
    await worker
    dom.root.dataset.ready = ""
