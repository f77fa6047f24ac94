"""Puts the shell's parts together. Every screen and service is given the `App`."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from web.py.board.widget import BoardWidget
from web.py.browser.interface import Browser
from web.py.computer.client import Computer
from web.py.shell.code_loader import CodeLoader
from web.py.shell.dispatcher import Dispatcher
from web.py.shell.events import PlayerEvent
from web.py.shell.installing import Installer
from web.py.shell.menus import Menus
from web.py.shell.navigation import Navigation
from web.py.shell.overlays import Overlays
from web.py.shell.preferences import Preferences
from web.py.shell.renderer import Renderer
from web.py.shell.router import Router
from web.py.shell.routes import BaseScreen, Route
from web.py.shell.tasks import Tasks
from web.py.shell.updates import Updates
from web.py.shell.views import languages_dialog
from web.py.ui.action_types import repeatable_selectors

T = TypeVar("T")


class App:
    def __init__(self, browser: Browser, routes: Sequence[Route], computer: Computer) -> None:
        self.browser, self.computer = browser, computer
        self.document, self.device, self.storage = browser.document, browser.device, browser.storage
        self.site = browser.launcher.site
        self.has_server = bool(browser.launcher.server_address)
        self.on_player_event: list[Callable[[PlayerEvent], None]] = []
        self._shared: dict[object, Any] = {}

        routes = [route for route in routes if self.has_server or not route.needs_server]
        render = self.render
        overlays = self.overlays = Overlays(browser, render)
        tasks = self.tasks = Tasks(overlays, render)
        self.preferences = Preferences(browser, overlays, tasks, render)
        self.updates = Updates(browser, overlays)
        self.code = CodeLoader(browser, self.updates)
        self.navigation = Navigation(routes, self.site.name)
        router = self.router = Router(browser, routes, self.code, tasks, self._screen_of, render)
        self.board = BoardWidget(
            browser,
            lambda point: router.screen.choose(point),
            render,
            self.preferences.needs_second_tap,
        )
        self.renderer = Renderer(browser, router, self.navigation, overlays, tasks, self.board)
        self.dispatcher = Dispatcher(browser.shield, router, overlays, tasks, render)

        installer = self.installer = Installer(browser, overlays, render)
        menus = Menus(
            overlays,
            installer,
            lambda: self.navigation.menu(router.name),
            self.preferences.dialog,
            lambda: languages_dialog(router.name),
        )
        self.dispatcher.add(overlays, menus, installer, self.preferences, self.updates, self.board)
        router.on_navigate.append(overlays.leave_screen)
        router.on_entered.append(self.renderer.mount_screen)

    async def start(self) -> None:
        await self.router.preload()
        self.browser.shield.start(self.render, repeatable_selectors)
        self.document.listen(self.dispatcher)
        self.router.start()
        self.renderer.draw()
        self.preferences.follow_other_tabs()

    def shared(self, make: Callable[["App"], T]) -> T:
        """The page's one instance of a screen or service. It is made when it is first asked for."""
        if make not in self._shared:
            self._shared[make] = make(self)
        return cast(T, self._shared[make])

    def render(self) -> None:
        """Actions and tasks end with this. Anything else that changes the state must call it."""
        self.renderer.render()

    def publish(self, event: PlayerEvent) -> None:
        for listener in self.on_player_event:
            listener(event)

    def _screen_of(self, kind: Callable[..., BaseScreen]) -> BaseScreen:
        return self.shared(kind)
