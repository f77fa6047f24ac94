"""A room's game: seats and clocks, status, and controls. `now` is the server's time."""

import htpy as h

from backend.wire.clocks import Pace
from backend.wire.events import State
from backend.wire.rights import Role
from backend.wire.rooms import Action, Offer, Seat, Status
from engine.rules import Side
from web.py.controls import button, count_badge, icon, stone, tool
from web.py.formats import number_text
from web.py.hint_text import outcome_text
from web.py.icons import Icon
from web.py.language import _
from web.py.online.words import (
    change_tag,
    ending_text,
    isolated_name,
    name_of,
    rating_text,
    time_text,
)
from web.py.room.visit import Visit
from web.py.voice.call import Call

_LOW_SECONDS = 10
# A brief drop is not worth a word.
_AWAY_SECONDS = 5


def seats(state: State, now: float) -> h.Node:
    x, o = (state.seat_on(side) for side in Side)
    score = f"{number_text(x.score)} : {number_text(o.score)}" if x.score or o.score else ""
    return [_seat(state, x, Side.X, now), h.b(".score")[score], _seat(state, o, Side.O, now)]


def _seat(state: State, seat: Seat, side: Side, now: float) -> h.Element:
    to_move = state.status is Status.PLAYING and state.turn is side
    classes = {
        "seat": True,
        side.value: True,
        "to-move": to_move,
        "days": state.settings.pace is Pace.CORRESPONDENCE,
        "away": seat.away_since is not None and state.settings.pace is Pace.LIVE,
    }
    left = state.clocks.left(side, now) if state.clocks else None
    return h.button(class_=classes, data_action="person", value=seat.user.id)[
        stone(side),
        h.span[
            h.b[h.bdi[name_of(seat.user)]],
            h.small[
                left is not None
                and h.time(class_={"low": left < _LOW_SECONDS}, role="timer")[time_text(left)],
                h.span[
                    _("On vacation")
                    if seat.vacation_until
                    else rating_text(seat.rating, provisional=seat.provisional)
                ],
                change_tag(seat.rating_change),
            ],
        ],
    ]


def _act(label: str, action: Action, *, primary: bool = False) -> h.Element:
    return button(label, "act", action.value, primary=primary)


def status(visit: Visit, state: State, now: float, note: h.Node) -> h.Node:
    """`note` is shown when there is nothing more pressing to say."""
    if not visit.connected:
        waiting = _("Your move will be sent when the connection is back.") if visit.move else ""
        return [h.p(".title.busy")[_("Reconnecting…")], h.p(".detail")[waiting]]
    text, buttons = _offer(state) or _absence(state, now) or _ending(state) or ("", [])
    return [
        h.p(".title")[_title(visit, state)],
        h.p(".detail")[text] if text else note,
        h.div(".buttons")[buttons] if buttons else None,
    ]


def _title(visit: Visit, state: State) -> str:
    side, winner = state.may.side, state.result.winner if state.result else None
    if state.status is Status.FINISHED:
        if not winner:
            return outcome_text(state.result) if state.result else _("No result")
        name = isolated_name(state.seat_on(winner).user)
        return _("You win!") if winner is side else _("{name} wins").format(name=name)
    if visit.move:
        return _("Sending your move…")
    if side:
        return _("Your move") if state.may.move else _("Your opponent's move")
    return _("{side} to move").format(side=state.turn.name)


_Prompt = tuple[h.Node, list[h.Element]] | None


def _offer(state: State) -> _Prompt:
    side = state.may.side
    asked = {
        Action.DRAW: _("Your opponent offers a draw."),
        Action.TAKEBACK: _("Your opponent asks to take a move back."),
        Action.REMATCH: _("Your opponent wants a rematch."),
    }
    for action, text in asked.items():
        if side and Offer(action, side.other) in state.offers:
            return text, [
                _act(_("Accept"), action, primary=True),
                _act(_("Decline"), Action.DECLINE),
            ]
    if any(offer.by is side for offer in state.offers):
        return _("Waiting for your opponent's answer."), [_act(_("Cancel"), Action.DECLINE)]
    return None


def _absence(state: State, now: float) -> _Prompt:
    side, claim_at = state.may.side, state.may.actions.get(Action.CLAIM)
    if not side or claim_at is None:
        return None
    if now >= claim_at:
        return _("Your opponent has left."), [_act(_("Claim the win"), Action.CLAIM, primary=True)]
    if now - (state.seat_on(side.other).away_since or now) < _AWAY_SECONDS:
        return None
    text = _("Your opponent is away. You can claim the win in {time}.")
    before, _time, after = text.partition("{time}")
    # As a timer, it is not read out again each second.
    return [before, h.span(role="timer", aria_live="off")[time_text(claim_at - now)], after], []


def _ending(state: State) -> _Prompt:
    if state.status is not Status.FINISHED or not state.reason:
        return None
    buttons = [button(_("Review"), "review")] if state.result and state.moves else []
    if Action.REMATCH in state.may.actions:
        buttons.insert(0, _act(_("Rematch"), Action.REMATCH, primary=True))
    text = ending_text(state.reason, state.result)
    if state.settings.rated and state.result and state.seats[0].rating_change is None:
        text = " ".join([text, _("This game does not change the ratings.")]).strip()
    return text, buttons


def tools(state: State, call: Call, unread: int) -> h.Node:
    may, in_call = state.may.actions, call.is_on or call.is_asking
    watchers = state.watching > 0 and h.span(".count-badge.plain")[icon(Icon.WATCH), state.watching]
    may_talk = in_call or call.state.may_join or call.state.may_ask or not state.me
    common = [
        tool(Icon.VOICE, _("Voice"), "voice", enabled=may_talk, pressed=in_call),
        tool(Icon.CHAT, _("Chat"), "show-chat", badge=count_badge(unread)),
        tool(Icon.ONLINE, _("Room"), "room", badge=watchers),
    ]
    if state.may.role is Role.SPECTATOR:
        return common
    first = not state.settings.rated and tool(
        Icon.UNDO, _("Take back"), "act", "takeback", enabled=Action.TAKEBACK in may
    )
    if state.settings.pace is Pace.CORRESPONDENCE:
        first = tool(Icon.LINE, _("Try lines"), "try-lines")
    leave = tool(Icon.RESIGN, _("Resign"), "resign", enabled=Action.RESIGN in may)
    return [
        first,
        tool(Icon.DRAW, _("Offer draw"), "act", "draw", enabled=Action.DRAW in may),
        tool(Icon.CLOSE, _("Call off"), "act", "abort") if Action.ABORT in may else leave,
        common,
    ]
