"""The Lucide icons in use. The build puts just these into the page."""

from enum import Enum


class Icon(Enum):
    BACK = "chevron-left"
    CLOSE = "x"
    FIRST = "chevron-first"
    FORWARD = "chevron-right"
    HELP = "circle-question-mark"
    HINT = "lightbulb"
    LANGUAGE = "languages"
    LAST = "chevron-last"
    MENU = "menu"
    MORE = "chevron-down"
    NEW = "plus"
    PLAY = "grid-3x3"
    RESIGN = "flag"
    SETTINGS = "settings"
    SWAP = "arrow-left-right"
    UNDO = "undo-2"
    ZOOM_IN = "zoom-in"
    ZOOM_OUT = "zoom-out"
