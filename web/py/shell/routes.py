"""What the table of screens is made of, and what the shell asks of a screen."""

from collections.abc import Callable
from enum import Enum, auto
from importlib import import_module
from typing import NamedTuple

from engine.rules import Point
from web.py.board.picture import Picture
from web.py.ui.action_types import Press
from web.py.ui.icons import Icon
from web.py.ui.layout import Parts


class BaseScreen:
    """Holds state, and describes it as a picture for the board and as parts of the page."""

    def enter(self, argument: str) -> None:
        """The address has come to this screen: `#/name`, or `#/name/argument`."""

    def refresh(self) -> None:
        """Who the player is, or what the server has for them, has changed."""

    def leave(self) -> None:
        """The address is moving on."""

    def parts(self) -> Parts:
        return {}

    def picture(self) -> Picture | None:
        return None

    def choose(self, point: Point) -> None:
        """The player has chosen this point on the board."""


class OnlineStatus(NamedTuple):
    """What the navigation shows of the player."""

    signed_in: bool = False
    name: str | None = None
    challenges: int = 0
    my_moves: int = 0
    unread: int = 0


class Activity(NamedTuple):
    """Something that goes on whatever the screen. It shows on its tab, with a way to stop it."""

    tab: str
    label: str
    description: str
    stop: Press


class Place(Enum):
    """Where a screen's link is."""

    TAB = auto()
    MENU = auto()
    SHORTCUT = auto()
    """In the menu, and also in a desktop's header."""
    FOOT = auto()
    """In small print, below the rest of the menu."""


class NavItem(NamedTuple):
    """A screen's link in the tab bar or the menu."""

    icon: Icon
    label: Callable[[OnlineStatus], str]
    place: Place = Place.MENU
    waiting: Callable[[OnlineStatus], int] = lambda _status: 0
    """How many things need the player there."""
    needs_sign_in: bool = False


class Route(NamedTuple):
    name: str
    screen: str
    """Its class, as `module:Class` within `web.py`. It is imported when it is first opened."""
    nav: NavItem | None = None
    needs_server: bool = False
    also_imports: tuple[str, ...] = ()
    """Modules that it imports only as it runs, which the build cannot see."""
    under: str | None = None
    """The screen whose tab is lit while this one is on show."""
    addresses: tuple[str, ...] = ()
    """Whole addresses within another screen's, which open this one in its place."""

    @property
    def modules(self) -> list[str]:
        return [f"web.py.{name}" for name in (self.screen.partition(":")[0], *self.also_imports)]

    def screen_class(self) -> type[BaseScreen]:
        kind: type[BaseScreen] = getattr(
            import_module(self.modules[0]), self.screen.partition(":")[2]
        )
        return kind
