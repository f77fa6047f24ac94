"""The dialog of the player's settings."""

import htpy as h

from web.py.i18n.language import _
from web.py.shell.actions import CONFIRM, GRID, MOTION, NUMBERS, OPEN_STRANGERS, RELAY, SOUND, THEME
from web.py.shell.settings import ColourScheme, Grid, OnOff, SecondTap, UserSettings
from web.py.ui.controls import choice, icon
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog


def strangers_label() -> str:
    return _("Chat and voice from strangers")


def strangers_button() -> h.Element:
    return h.button(".button.strangers", OPEN_STRANGERS.attributes)[
        icon(Icon.SHIELD), h.span[strangers_label()]
    ]


def settings_dialog(settings: UserSettings, *, online: bool) -> Dialog:
    themes: dict[ColourScheme, str] = {
        "auto": _("Automatic"),
        "light": _("Light"),
        "dark": _("Dark"),
    }
    grids: dict[Grid, str] = {"intersections": _("On intersections"), "squares": _("In squares")}
    confirm: dict[SecondTap, str] = {
        "auto": _("On small boards"),
        "always": _("Always"),
        "never": _("Never"),
    }
    switch: dict[OnOff, str] = {"on": _("On"), "off": _("Off")}
    relay = _("Hide my address in voice chat, by using the relay")
    return Dialog(
        _("Settings"),
        [
            online and strangers_button(),
            choice(_("Theme"), THEME, themes, settings.theme),
            choice(_("Where stones go"), GRID, grids, settings.grid),
            choice(_("Move numbers on the stones"), NUMBERS, switch, settings.numbers),
            choice(_("Tap twice to place a stone"), CONFIRM, confirm, settings.confirm),
            choice(_("Sound"), SOUND, switch, settings.sound),
            choice(_("Animation"), MOTION, switch, settings.motion),
            online and choice(relay, RELAY, switch, settings.relay),
        ],
    )
