"""The page around a screen."""

from typing import NamedTuple, TypeAlias

import htpy as h

from engine.rules import Side
from web.py import language
from web.py.controls import badged, button, choice, count_badge, icon, icon_button, stone
from web.py.icons import Icon
from web.py.language import _
from web.py.shell.settings import Settings

# The content of each region of a screen, by the region's id. `board` is a place for the board.
Parts: TypeAlias = dict[str, h.Node]
_ORDER = (
    "play",
    "online",
    "games",
    "puzzles",
    "learn",
    "quests",
    "analysis",
    "rules",
    "leaderboard",
    "inbox",
    "account",
)
_ATTRIBUTES: dict[str, dict[str, h.Attribute]] = {
    "status": {"role": "status"},
    "chat": {"role": "log", "tabindex": 0},
}


class Dialog(NamedTuple):
    title: str
    body: h.Node


class Entry(NamedTuple):
    """A screen in the navigation. `waiting` counts what needs the player there."""

    screen: str
    icon: Icon
    label: str
    waiting: int = 0


def _link(entry: Entry, screen: str, *, compact: bool = False) -> h.Element:
    return h.a(
        class_="icon-button shortcut" if compact else None,
        href="#/" if entry.screen == "play" else f"#/{entry.screen}",
        aria_current="page" if entry.screen == screen else None,
        aria_label=badged(entry.label, entry.waiting),
        title=entry.label,
    )[
        icon(entry.icon),
        not compact and h.bdi[entry.label],
        count_badge(entry.waiting),
    ]


def _entries(online: list[Entry]) -> list[Entry]:
    local = [
        Entry("play", Icon.PLAY, _("Play")),
        Entry("puzzles", Icon.PUZZLES, _("Puzzles")),
        Entry("learn", Icon.LEARN, _("Learn")),
        Entry("quests", Icon.QUESTS, _("Quests")),
        Entry("analysis", Icon.ANALYSIS, _("Analysis")),
        Entry("rules", Icon.HELP, _("How to play")),
    ]
    return sorted(local + online, key=lambda entry: _ORDER.index(entry.screen))


def _navigation(screen: str, online: list[Entry]) -> h.Element:
    return h.nav[(_link(entry, screen) for entry in _entries(online))]


def header(screen: str, online: list[Entry]) -> h.Node:
    """`online` has the entries that need a server. On a phone, two entries get a shortcut."""
    by_screen = {entry.screen: entry for entry in _entries(online)}
    shortcuts = [by_screen[name] for name in ("online", "inbox", "rules") if name in by_screen]
    return [
        icon_button(
            Icon.MENU,
            _("Menu"),
            "menu",
            badge=by_screen["games"].waiting if "games" in by_screen else 0,
        ),
        h.a(".logo", href="#/", aria_label="Caro")[stone(Side.X), stone(Side.O), "Caro"],
        _navigation(screen, online),
        (_link(entry, screen, compact=True) for entry in shortcuts[:2]),
        h.button(".language", data_action="languages", title=_("Language"))[
            icon(Icon.LANGUAGE), h.span[language.LANGUAGES[language.current()]]
        ],
        icon_button(Icon.SETTINGS, _("Settings"), "settings"),
    ]


def screen_classes(screen: str, parts: Parts) -> str:
    return f"{screen} with-board" if "board" in parts else screen


def regions(parts: Parts) -> h.Node:
    return [h.div(_ATTRIBUTES.get(name, {}), id=name)[content] for name, content in parts.items()]


def page(screen: str, parts: Parts) -> h.Fragment:
    return h.fragment[
        h.header("#header")[header(screen, [])],
        h.main("#screen", class_=screen_classes(screen, parts), tabindex=-1)[regions(parts)],
        h.div(".unseen.for-board")[h.p("#position"), h.div("#narration", role="log")],
        h.dialog("#dialog", aria_labelledby="dialog-title"),
        h.div("#notice", role="alert"),
        h.div("#loading")[
            h.label[_("Loading the game…"), h.progress(value="0")],
            h.output(aria_live="off"),
            h.p(role="alert")[_("The game could not load. Check your connection.")],
            h.button(".button.primary")[_("Try again")],
        ],
    ]


def needs_scripts() -> str:
    return _("Caro needs JavaScript. Please turn it on.")


def dialog_frame(dialog: Dialog, remark: h.Node) -> h.Element:
    return h.div(".card")[
        h.div(".heading")[
            h.h2("#dialog-title")[h.bdi[dialog.title]], icon_button(Icon.CLOSE, _("Close"), "close")
        ],
        remark,
        dialog.body,
    ]


def confirmation(question: str, consequence: str | None, proceed: h.Element) -> Dialog:
    """Asks before what cannot be undone. `proceed` is the button that does it."""
    return Dialog(
        question,
        [
            consequence and h.p[consequence],
            h.div(".buttons")[button(_("Cancel"), "close"), proceed],
        ],
    )


def menu(screen: str, online: list[Entry]) -> Dialog:
    return Dialog(_("Menu"), _navigation(screen, online))


def languages() -> Dialog:
    names = {code: h.bdi(lang=code)[name] for code, name in language.LANGUAGES.items()}
    return Dialog(_("Language"), choice(_("Language"), "language", names, language.current()))


def settings_dialog(settings: Settings, *, online: bool) -> Dialog:
    themes = {"auto": _("Automatic"), "light": _("Light"), "dark": _("Dark")}
    confirm = {"auto": _("On small points"), "always": _("Always"), "never": _("Never")}
    switch = {"on": _("On"), "off": _("Off")}
    return Dialog(
        _("Settings"),
        [
            choice(_("Theme"), "theme", themes, settings.theme),
            choice(_("Sound"), "sound", switch, settings.sound),
            choice(_("Animation"), "motion", switch, settings.motion),
            choice(_("Tap twice to place a stone"), "confirm", confirm, settings.confirm),
            online
            and choice(
                _("Hide my address in voice chat, by using the relay"),
                "relay",
                switch,
                settings.relay,
            ),
        ],
    )
