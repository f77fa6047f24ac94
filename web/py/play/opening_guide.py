"""What the status says during a balanced or Swap2 opening, and just after it."""

import htpy as h

from engine.openings.rule import Opening
from engine.openings.swap2 import Choice, Step, Swap2
from web.py.board.opening_words import (
    choice_label,
    opening_name,
    opening_text,
    other_step_text,
    own_step_text,
)
from web.py.i18n.language import _
from web.py.play.actions import CHOOSE
from web.py.play.characters import character_name
from web.py.play.local_game import LocalGame
from web.py.play.remark import remark
from web.py.ui.controls import button, stone


def numbered_player(*, is_first: bool) -> str:
    """One of two people, who have no side to be named by when Swap2 begins."""
    return _("Player {side}").format(side=1 if is_first else 2)


def step_view(local_game: LocalGame, step: Step, restore: h.Node) -> h.Node:
    """`restore` is shown if the step has no buttons of its own."""
    level, title = local_game.level, opening_name(Opening.SWAP2)
    if level and not local_game.person_to_move:
        waiting = other_step_text(step, character_name(level))
        return remark(h.p(".title.busy", data_step=step.value)[title], waiting)
    if not level:
        title = numbered_player(is_first=local_game.side_to_act is local_game.side)
    elif step is Step.SECOND_CHOICE:
        title = _("{name} added two stones.").format(name=character_name(level))
    choices = [button(choice_label(each), CHOOSE(each)) for each in local_game.offered]
    heading = h.p(".title", data_step=step.value)[title]
    return remark(heading, own_step_text(step), choices or [_stones_to_place(local_game), restore])


def _stones_to_place(local_game: LocalGame) -> h.Element:
    """One player places both sides' stones, so the seats cannot show which is next."""
    game, swap2 = local_game.game, local_game.swap2
    return h.span(".to-place")[
        (
            h.span(aria_current=ply == len(game.moves) and "step")[stone(game.mover(ply))]
            for ply in range(Swap2().stones if swap2.choices else 0, swap2.stones)
        )
    ]


def start_text(local_game: LocalGame) -> str | None:
    """How the game began, until the player has made a move in it."""
    if local_game.opening is Opening.FREE or local_game.has_own_move or local_game.swapped:
        return None
    if local_game.is_return_game:
        return _("The same opening, with sides swapped.")
    if local_game.opening is Opening.BALANCED:
        return opening_text(Opening.BALANCED)
    is_openers_choice = Choice.PLACE_TWO in local_game.swap2.choices
    is_own_choice = is_openers_choice == local_game.opens
    if local_game.level is None:
        name = numbered_player(is_first=is_own_choice)
    elif is_own_choice:
        return None
    else:
        name = character_name(local_game.level)
    side = local_game.side if is_own_choice else local_game.side.other
    return _("{name} took {side}.").format(name=name, side=side.name)
