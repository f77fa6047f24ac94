"""The terms of a game that more than one screen offers."""

import htpy as h

from web.py.i18n.language import _
from web.py.ui.action_types import ValueAction
from web.py.ui.controls import choice


def rated_choice(action: ValueAction[bool], *, rated: bool) -> h.Element:
    return choice(_("Kind of game"), action, {False: _("Casual"), True: _("Rated")}, rated)


def spectators_choice(action: ValueAction[bool], *, allowed: bool) -> h.Element:
    return choice(_("Spectators"), action, {True: _("Allowed"), False: _("Not allowed")}, allowed)
