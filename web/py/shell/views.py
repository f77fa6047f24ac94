"""The page around a screen."""

from typing import NamedTuple, TypeAlias

import htpy as h

from engine.rules import Side
from web.py import language
from web.py.controls import choice, icon, icon_button, stone
from web.py.icons import Icon
from web.py.language import _
from web.py.shell.settings import Settings

# The content of each region of a screen, by the region's id. `board` is a place for the board.
Parts: TypeAlias = dict[str, h.Node]


class Dialog(NamedTuple):
    title: str
    body: h.Node


def _navigation(screen: str) -> h.Element:
    """A new screen joins the app with a line here and one in `main`."""
    entries = [
        ("play", "#/", Icon.PLAY, _("Play")),
        ("analysis", "#/analysis", Icon.ANALYSIS, _("Analysis")),
        ("rules", "#/rules", Icon.HELP, _("How to play")),
    ]
    return h.nav[
        (
            h.a(href=address, aria_current="page" if name == screen else None)[icon(which), label]
            for name, address, which, label in entries
        )
    ]


def header(screen: str) -> h.Node:
    return [
        icon_button(Icon.MENU, _("Menu"), "menu"),
        h.a(".logo", href="#/", aria_label="Caro")[stone(Side.X), stone(Side.O), "Caro"],
        _navigation(screen),
        h.a(".icon-button.help", href="#/rules", aria_label=_("How to play"))[icon(Icon.HELP)],
        h.button(".language", data_action="languages", title=_("Language"))[
            icon(Icon.LANGUAGE), language.LANGUAGES[language.current()]
        ],
        icon_button(Icon.SETTINGS, _("Settings"), "settings"),
    ]


def regions(parts: Parts) -> h.Node:
    return [
        h.div(id=name, role="status" if name == "status" else None)[content]
        for name, content in parts.items()
    ]


def page(screen: str, parts: Parts) -> h.Fragment:
    return h.fragment[
        h.header("#header")[header(screen)],
        h.main("#screen", class_=screen)[regions(parts)],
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


def dialog_frame(dialog: Dialog) -> h.Element:
    return h.div(".card")[
        h.div(".heading")[
            h.h2("#dialog-title")[dialog.title], icon_button(Icon.CLOSE, _("Close"), "close")
        ],
        dialog.body,
    ]


def menu(screen: str) -> Dialog:
    return Dialog(_("Menu"), _navigation(screen))


def languages() -> Dialog:
    names = {code: h.span(lang=code)[name] for code, name in language.LANGUAGES.items()}
    return Dialog(_("Language"), choice(_("Language"), "language", names, language.current()))


def settings_dialog(settings: Settings) -> Dialog:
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
        ],
    )
