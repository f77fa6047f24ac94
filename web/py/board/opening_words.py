"""The names of the openings, and the guide to each step of Swap2."""

import htpy as h

from engine.openings.rule import Opening
from engine.openings.swap2 import Choice, Step
from web.py.i18n.language import _
from web.py.ui.action_types import ValueAction
from web.py.ui.controls import choice


def opening_name(opening: Opening) -> str:
    return {
        Opening.FREE: _("Empty board"),
        Opening.BALANCED: _("Balanced"),
        Opening.SWAP2: _("Swap2"),
    }[opening]


def opening_text(opening: Opening) -> str:
    return {
        Opening.FREE: _("X moves first, which is an advantage."),
        Opening.BALANCED: _("A few stones are already placed, fair to both sides."),
        Opening.SWAP2: _("One player places three stones. The other chooses a side."),
    }[opening]


def opening_choice(action: ValueAction[Opening], chosen: Opening) -> h.Node:
    names = {opening: opening_name(opening) for opening in Opening}
    return [choice(_("Opening"), action, names, chosen), h.p(".muted")[opening_text(chosen)]]


def choice_label(chosen: Choice) -> str:
    return {
        Choice.TAKE_X: _("Take X"),
        Choice.TAKE_O: _("Take O"),
        Choice.PLACE_TWO: _("Add two"),
    }[chosen]


def own_step_text(step: Step) -> str:
    """For the player whose step it is."""
    return {
        Step.PLACE_THREE: _("Place X, O and X. Your opponent then chooses a side."),
        Step.FIRST_CHOICE: _("Take a side, or add two stones. O moves next."),
        Step.PLACE_TWO: _("Place O and X. Your opponent then chooses a side."),
        Step.SECOND_CHOICE: _("Take a side. O moves next."),
    }[step]


def other_step_text(step: Step, name: str) -> str:
    """For whoever waits for `name`."""
    return {
        Step.PLACE_THREE: _("{name} is placing three stones."),
        Step.FIRST_CHOICE: _("{name} is choosing a side."),
        Step.PLACE_TWO: _("{name} is adding two stones."),
        Step.SECOND_CHOICE: _("{name} is choosing a side."),
    }[step].format(name=name)
