"""The play screen's markup."""

from collections.abc import Callable

import htpy as h

from engine.openings.rule import Opening
from engine.rules import Outcome, Point, Side
from web.py.board.actions import HINT, RESIGN, RESTORE, REVIEW, UNDO
from web.py.board.views import looking_back, move_list, preview_prompt, stepper
from web.py.board.words import hint_view, outcome_text
from web.py.i18n.language import _
from web.py.play.actions import AGAIN, COACH, DRAW, NEW, SETUP, SHARE_GAME, SWAP
from web.py.play.characters import character_name, face, level_name
from web.py.play.coaching import warning_view
from web.py.play.local_game import LocalGame
from web.py.play.next_step import next_step
from web.py.play.opening_guide import numbered_player, start_text, step_view
from web.py.play.records import Score
from web.py.play.remark import remark
from web.py.play.rule_notes import note_view
from web.py.play.state import PlayState
from web.py.play.verdict import verdict
from web.py.ui.controls import button, icon, loading, stone, tool
from web.py.ui.icons import Icon
from web.py.ui.layout import Parts

__all__ = ["PlayState", "play_parts"]


def play_parts(
    state: PlayState,
    preview: Point | None = None,
    *,
    zoomed: bool = False,
    today: Callable[[], h.Node] = lambda: None,
) -> Parts:
    """`today` is left out whenever the status needs its room."""
    game = state.local_game.game
    message = preview_prompt(preview) if preview else _message(state)
    return {
        "seats": _seats(state),
        "board": None,
        "status": _turn(state) if message is None else message,
        "today": today() if message is None else None,
        "tools": _tools(state),
        "stepper": stepper(state.ply, len(game.moves), zoomed=zoomed),
        "moves": move_list(game, state.ply),
    }


def _seats(state: PlayState) -> h.Node:
    local_game, size = state.local_game, state.local_game.game.size

    def seat(side: Side) -> h.Element:
        name, detail = _("Player {side}").format(side=side.name), ""
        level = None if side is local_game.side else local_game.level
        if level:
            name, detail = character_name(level), level_name(level)
        elif local_game.level:
            score = state.tally.score(local_game.level)
            name, detail = _("You"), f"{score.wins} : {score.losses}" if score != Score() else ""
        elif local_game.opening is Opening.SWAP2:
            name = numbered_player(is_first=side is local_game.side)
        to_move = not local_game.outcome and local_game.side_to_act is side
        classes = ["seat", side.value, {"to-move": to_move, "no-side": bool(local_game.step)}]
        return h.button(SETUP.attributes, class_=classes, data_level=level)[
            not local_game.step and stone(side),
            level and face(level),
            h.span[h.b[name], detail and h.small[detail]],
        ]

    return [
        seat(Side.X),
        h.button(".size", SETUP.attributes, title=_("Opponent and board"))[
            f"{size}×{size}", icon(Icon.MORE)
        ],
        seat(Side.O),
    ]


def _message(state: PlayState) -> h.Node:
    """What there is to say beyond whose turn it is, if anything."""
    local_game = state.local_game
    if state.viewing is not None:
        return looking_back(len(local_game.game.moves))
    if local_game.outcome:
        return _result(state, local_game.outcome)
    if local_game.waits_for_deal:
        return loading()
    restore = state.can_restore and button(_("Back to the previous game"), RESTORE)
    if local_game.step:
        return step_view(local_game, local_game.step, restore)
    if state.held:
        return warning_view(state.held, local_game.game.turn)
    if state.hint:
        return hint_view(state.hint)
    if local_game.game.board.is_deadlocked():
        return remark(
            _title(state),
            _("Neither side can make a winning line any more."),
            button(_("End as a draw"), DRAW, primary=True),
        )
    if restore:
        return remark(_title(state), start_text(local_game), restore)
    return [_title(state), note_view(state.note)] if state.note else None


def _turn(state: PlayState) -> h.Node:
    local_game = state.local_game
    is_first = not local_game.game.moves and local_game.person_to_move
    tip = (
        _("Five in a row wins, unless both ends are blocked.")
        if is_first
        else start_text(local_game)
    )
    return [_title(state), tip and h.p(".detail")[tip]]


def _title(state: PlayState) -> h.Element:
    local_game = state.local_game
    if state.wants_hint:
        text = _("Looking for the best move…")
    elif local_game.level is None:
        text = _("{side} to move").format(side=local_game.game.turn.name)
    else:
        text = _("Your move") if local_game.person_to_move else _("The computer is thinking…")
    return h.p(class_=["title", {"busy": state.wants_hint or not local_game.person_to_move}])[text]


def _result(state: PlayState, outcome: Outcome) -> h.Element:
    local_game, title = state.local_game, outcome_text(outcome)
    if outcome.winner and local_game.level:
        beaten = _("{name} wins").format(name=character_name(local_game.level))
        title = _("You win!") if outcome.winner is state.my_side else beaten
    elif outcome.winner and local_game.opening is Opening.SWAP2:
        winner = numbered_player(is_first=outcome.winner is local_game.side)
        title = _("{name} wins").format(name=winner)
    said = verdict(local_game.game, outcome, state.my_side)
    step = next_step(
        local_game, state.tally, said.lesson, state.lessons_done, coached=state.learner.coach
    )
    label = _("Play again")
    if local_game.level and local_game.has_return_game:
        label = _("Play as {side}").format(side=local_game.side.other.name)
    again = button(label, AGAIN, primary=step is None)
    return remark(h.p(".title")[title], said.sentence, step, again)


def _tools(state: PlayState) -> h.Node:
    local_game, coach = state.local_game, state.learner.coach
    hint = tool(Icon.HINT, _("Hint"), HINT, enabled=local_game.can_be_advised)
    return [
        not local_game.outcome and hint,
        tool(Icon.COACH, _("Coach"), COACH(not coach), pressed=coach),
        tool(Icon.UNDO, _("Undo"), UNDO, enabled=local_game.can_undo or bool(state.held)),
        _after_game_tools(local_game) if local_game.outcome else _in_game_tools(local_game),
        tool(Icon.NEW, _("New game"), NEW),
    ]


def _in_game_tools(local_game: LocalGame) -> h.Node:
    return [
        tool(Icon.SWAP, _("Swap sides"), SWAP, enabled=local_game.can_swap),
        tool(Icon.RESIGN, _("Resign"), RESIGN, enabled=local_game.can_resign),
    ]


def _after_game_tools(local_game: LocalGame) -> h.Node:
    has_moves = bool(local_game.game.moves)
    return [
        tool(Icon.REVIEW, _("Review"), REVIEW, enabled=has_moves),
        tool(Icon.SHARE, _("Share"), SHARE_GAME, enabled=has_moves),
    ]
