"""The header and the menu, from the table of screens."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from engine.rules import Side
from web.py.i18n import language
from web.py.i18n.language import _
from web.py.shell.actions import MENU, OPEN_LANGUAGES, OPEN_SETTINGS
from web.py.shell.routes import NavItem, OnlineStatus, Route
from web.py.ui.controls import badged, count_badge, icon, icon_button, stone
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog


class Navigation:
    def __init__(self, routes: Sequence[Route]) -> None:
        self._home = routes[0].name
        self._items = {route.name: route.nav for route in routes if route.nav}
        self.status: Callable[[], OnlineStatus] = OnlineStatus
        # The header is a third of the work of drawing a game.
        self._cached_header = lru_cache(maxsize=1)(self._header)

    def header(self, screen: str) -> Markup:
        return self._cached_header(screen, self.status(), language.current())

    def menu(self, screen: str) -> Dialog:
        return Dialog(_("Menu"), self._links(screen, self.status()))

    def _shown(self, status: OnlineStatus) -> dict[str, NavItem]:
        items = self._items.items()
        return {name: item for name, item in items if status.signed_in or not item.needs_sign_in}

    def _header(self, screen: str, status: OnlineStatus, code: str) -> Markup:
        items = self._shown(status)
        shortcuts = sorted((item.shortcut, name) for name, item in items.items() if item.shortcut)
        in_menu = sum(item.waiting(status) for item in items.values() if not item.shortcut)
        return Markup(
            h.fragment[
                icon_button(Icon.MENU, _("Menu"), MENU, badge=in_menu),
                h.a(".logo", href="#/", aria_label="Caro")[stone(Side.X), stone(Side.O), "Caro"],
                self._links(screen, status),
                (self._link(name, screen, status, compact=True) for _rank, name in shortcuts[:2]),
                h.button(".language", OPEN_LANGUAGES.attributes, title=_("Language"))[
                    icon(Icon.LANGUAGE), h.span[language.LANGUAGES[code]]
                ],
                icon_button(Icon.SETTINGS, _("Settings"), OPEN_SETTINGS),
            ]
        )

    def _links(self, screen: str, status: OnlineStatus) -> h.Element:
        return h.nav[(self._link(name, screen, status) for name in self._shown(status))]

    def _link(
        self, name: str, screen: str, status: OnlineStatus, *, compact: bool = False
    ) -> h.Element:
        item = self._items[name]
        label, waiting = item.label(status), item.waiting(status)
        return h.a(
            class_="icon-button shortcut" if compact else None,
            href="#/" if name == self._home else f"#/{name}",
            aria_current="page" if name == screen else None,
            aria_label=badged(label, waiting),
            title=label,
        )[icon(item.icon), not compact and h.bdi[label], count_badge(waiting)]
