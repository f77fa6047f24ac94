"""The tab bar and the menu, from the table of screens."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from backend.wire.site import DEFAULT_NAME
from engine.rules import Side
from web.py.i18n import language
from web.py.i18n.language import _
from web.py.shell.actions import MENU, OPEN_LANGUAGES, OPEN_SETTINGS
from web.py.shell.routes import Activity, NavItem, OnlineStatus, Place, Route
from web.py.ui.controls import badged, count_badge, icon, icon_button, site_name, stone
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog

# Named on the menu's first row, so that someone who cannot read the page can find their way.
_FIRST_LANGUAGES = ("lo", "vi", "en")


class Navigation:
    def __init__(self, routes: Sequence[Route], name: str = DEFAULT_NAME) -> None:
        self._name = name
        self._home = routes[0].name
        self._items = {route.name: route.nav for route in routes if route.nav}
        self._tabs = {route.name: route.under or route.name for route in routes}
        self.status: Callable[[], OnlineStatus] = OnlineStatus
        self.activity: Callable[[], Activity | None] = lambda: None
        # The header is a third of the work of drawing a game.
        self._cached_header = lru_cache(maxsize=1)(self._header)

    def header(self, screen: str) -> Markup:
        return self._cached_header(screen, self.status(), self.activity(), language.current())

    def menu(self, screen: str) -> Dialog:
        status = self.status()
        names = [h.bdi(lang=code)[language.LANGUAGES[code]] for code in _FIRST_LANGUAGES]
        return Dialog(
            _("Menu"),
            h.nav(".menu")[
                h.button(".languages", OPEN_LANGUAGES.attributes)[
                    icon(Icon.LANGUAGE), h.span[_("Language"), h.small[names]], icon(Icon.FORWARD)
                ],
                self._links(screen, status, Place.MENU, Place.SHORTCUT),
                h.button(OPEN_SETTINGS.attributes)[icon(Icon.SETTINGS), h.span[_("Settings")]],
                h.div(".foot")[self._links(screen, status, Place.FOOT)],
            ],
        )

    def _shown(self, status: OnlineStatus, *places: Place) -> dict[str, NavItem]:
        return {
            name: item
            for name, item in self._items.items()
            if item.place in places and (status.signed_in or not item.needs_sign_in)
        }

    def _header(
        self, screen: str, status: OnlineStatus, activity: Activity | None, code: str
    ) -> Markup:
        # What waits behind the menu's other links is counted on their tabs.
        waiting = sum(item.waiting(status) for item in self._shown(status, Place.SHORTCUT).values())
        return Markup(
            h.fragment[
                h.a(".logo", href="#/")[
                    h.span(aria_hidden="true")[map(stone, Side)], site_name(self._name)
                ],
                h.nav(".tabs")[
                    self._links(screen, status, Place.TAB, activity=activity),
                    h.div(".shortcuts")[
                        self._links(screen, status, Place.SHORTCUT),
                        h.button(".language", OPEN_LANGUAGES.attributes, title=_("Language"))[
                            icon(Icon.LANGUAGE), h.span[language.LANGUAGES[code]]
                        ],
                        icon_button(Icon.SETTINGS, _("Settings"), OPEN_SETTINGS),
                    ],
                    h.button(MENU.attributes, aria_label=badged(_("Menu"), waiting))[
                        h.span(".icons")[icon(Icon.MENU), icon(Icon.LANGUAGE)],
                        h.bdi[_("Menu")],
                        count_badge(waiting),
                    ],
                ],
            ]
        )

    def _links(
        self, screen: str, status: OnlineStatus, *places: Place, activity: Activity | None = None
    ) -> list[h.Node]:
        def link(name: str, item: NavItem) -> h.Node:
            label, waiting = item.label(status), item.waiting(status)
            leads_here = "true" if name == self._tabs.get(screen) else None
            active = activity if activity and activity.tab == name else None
            title = active.description if active else label
            return [
                h.a(
                    href="#/" if name == self._home else f"#/{name}",
                    class_="active" if active else None,
                    aria_current="page" if name == screen else leads_here,
                    aria_label=badged(active.label if active else label, waiting),
                    title=title,
                )[
                    icon(Icon.SEARCH if active else item.icon),
                    h.bdi[active.label if active else label],
                    count_badge(waiting),
                ],
                active and icon_button(Icon.CLOSE, f"{_('Cancel')}: {title}", active.stop),
            ]

        return [link(*each) for each in self._shown(status, *places).items()]
