"""What a room says while its game is being opened. `now` is the server's time."""

import htpy as h

from backend.wire.clocks import Pace
from backend.wire.events import State
from backend.wire.rights import OPENING_PLIES
from backend.wire.rooms import Action
from engine.openings.rule import Opening
from web.py.board.opening_words import choice_label, opening_text, other_step_text, own_step_text
from web.py.i18n.language import _
from web.py.online.words import isolated_name
from web.py.room.actions import ACT
from web.py.room.countdown import timer
from web.py.ui.controls import button, icon
from web.py.ui.icons import Icon


def swap2_guide(state: State, now: float) -> h.Node:
    """Until a side has been taken."""
    is_mine, wait = state.may.side is state.actor, state.first_move
    name = isolated_name(state.seat_on(state.actor).user)
    text = own_step_text(state.step) if is_mine else other_step_text(state.step, name)
    time_left = (
        wait is not None
        and state.settings.pace is Pace.LIVE
        and [" ", h.b(".time-left")[icon(Icon.TIMER), timer(wait.due_at - now)]]
    )
    choices = [button(choice_label(each), ACT(Action(each.value))) for each in state.offered]
    return [
        h.p("#guide.detail", data_step=state.step.value)[text, time_left],
        h.div("#choices.buttons")[choices] if is_mine and choices else None,
    ]


def opening_note(state: State) -> h.Node:
    """Why there are stones already, or who got which side, until both have moved."""
    opening, side = state.settings.opening, state.may.side
    if opening is Opening.FREE or len(state.moves) >= state.opening_stones + OPENING_PLIES:
        return None
    if opening is Opening.BALANCED:
        return h.p(".detail")[opening_text(opening)]
    return side and h.p(".detail")[_("You play {side}.").format(side=side.name)]
