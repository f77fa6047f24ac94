"""The actions of the header, the menu and the settings."""

from web.py.shell.settings import ColourScheme, Grid, OnOff, SecondTap
from web.py.ui.action_types import PlainAction, ValueAction

DISMISS_TOAST = PlainAction("dismiss-notice")
MENU = PlainAction("menu")
OPEN_LANGUAGES = PlainAction("languages")
LANGUAGE = ValueAction[str]("language")
OPEN_SETTINGS = PlainAction("settings")
OPEN_STRANGERS = PlainAction("strangers")
THEME = ValueAction[ColourScheme]("theme")
SOUND = ValueAction[OnOff]("sound")
MOTION = ValueAction[OnOff]("motion")
CONFIRM = ValueAction[SecondTap]("confirm")
RELAY = ValueAction[OnOff]("relay")
NUMBERS = ValueAction[OnOff]("numbers")
GRID = ValueAction[Grid]("grid")
INSTALL = PlainAction("install")
UPDATE = PlainAction("update")
