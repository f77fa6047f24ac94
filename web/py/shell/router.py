"""Keeps the screen in step with the address."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from urllib.parse import parse_qsl, unquote

from web.py.browser.interface import Browser
from web.py.shell.code_loader import CodeLoader, WaitingScreen
from web.py.shell.downloads import DownloadError
from web.py.shell.places import Places
from web.py.shell.routes import BaseScreen, Route
from web.py.shell.tasks import Tasks


class Router:
    def __init__(
        self,
        browser: Browser,
        routes: Sequence[Route],
        code: CodeLoader,
        tasks: Tasks,
        make: Callable[[type[BaseScreen]], BaseScreen],
        render: Callable[[], None],
    ) -> None:
        """The first route is for any address that names no other."""
        self._browser, self._location = browser, browser.location
        self._routes, self._home = {route.name: route for route in routes}, routes[0]
        self._by_address = {address: route for route in routes for address in route.addresses}
        self._code, self._tasks, self._make, self._render = code, tasks, make, render
        self.query = dict(parse_qsl(self._location.query()))
        self.name, self.screen = self._home.name, BaseScreen()
        self.came_from: str | None = None
        """The address before this one, since the page was loaded."""
        self._shown: str | None = None
        self.places = Places(browser)
        self.on_navigate: list[Callable[[], None]] = []
        self.on_entered: list[Callable[[], None]] = []

    @property
    def address(self) -> str:
        """What follows `#/`."""
        # Messengers put tracking queries at the very end of a link.
        return self._location.address.partition("?")[0]

    async def preload(self) -> None:
        """Fetch the code of the first screen, so that it is the first thing drawn."""
        with suppress(DownloadError):
            await self._code.fetch(self._route().name)

    def start(self) -> None:
        # The query has been obeyed. Left in the address, it would undo later choices on a reload.
        self._location.drop_query()
        self._browser.on("hashchange", self._navigate)
        self._navigate()

    def go(self, route: str) -> None:
        """Go to `#/route`, as a step that the browser's Back undoes."""
        self._location.push(route)
        self._navigate()

    def show_address(self, route: str) -> None:
        """Keep the address in step with the screen, so that a reload comes back to it."""
        self._location.replace(route)
        self._shown = route

    def full_address(self, route: str) -> str:
        return self._location.url_of(route)

    def _route(self) -> Route:
        named = self._routes.get(self.address.partition("/")[0], self._home)
        return self._by_address.get(self.address.rstrip("/"), named)

    def _navigate(self) -> None:
        self.came_from, self._shown = self._shown, self.address
        self.places.follow(self.came_from)
        for listener in self.on_navigate:
            listener()
        self._show_screen()

    def _show_screen(self) -> None:
        route, argument = self._route(), self.address.partition("/")[2]
        self.screen.leave()
        if self._code.lacks(route.name):
            fetch = partial(self._show_when_fetched, route.name)
            self.name, self.screen = "waiting", WaitingScreen(self._tasks, fetch, self._render)
        else:
            self.name, self.screen = route.name, self._make(route.screen_class())
        self.screen.enter(unquote(argument))
        for listener in self.on_entered:
            listener()

    async def _show_when_fetched(self, name: str) -> None:
        await self._code.fetch(name)
        self._show_screen()
