"""One game on a wall: a big board, the names, the clocks and the result."""

import htpy as h

from backend.wire.events import State
from backend.wire.rooms import Status
from engine.openings.swap2 import Step
from engine.rules import Side
from web.py.board.opening_words import other_step_text
from web.py.board.words import outcome_text
from web.py.i18n.formats import number_text
from web.py.i18n.language import _
from web.py.online.avatars import avatar
from web.py.online.words import (
    ending_text,
    isolated_name,
    name_of,
    seat_name,
    settings_text,
    time_text,
)
from web.py.projector.boards import live_board
from web.py.ui.controls import stone
from web.py.ui.layout import Parts

_LOW_SECONDS = 10


def game_parts(state: State, now: float) -> Parts:
    terms = h.p(".muted")[settings_text(state.settings)]
    if not state.game:
        title = ending_text(state.reason, None) if state.reason else None
        return {
            "stage": h.div(".announcement")[
                h.h1[title or _("Waiting for the game to start")],
                h.p[seat_name(state.seats[0])],
                terms,
            ]
        }
    return {
        "stage": h.div(".big-board")[live_board(state.size, state.moves, labelled=True)],
        "beside": h.div(".duel")[
            _player(state, Side.X, now),
            h.div(".game-news", role="status")[_news(state), terms],
            _player(state, Side.O, now),
        ],
    }


def _player(state: State, side: Side, now: float) -> h.Element:
    seat, playing = state.seat_on(side), state.status is Status.PLAYING
    has_won = state.result is not None and state.result.winner is side
    clock = None
    if state.clocks:
        left = state.clocks.left(side, now)
        # Only the server can say that time is up.
        clock = h.time(class_={"low": left < _LOW_SECONDS}, role="timer")[
            time_text(max(left, 1) if playing else left)
        ]
    classes = {"to-move": playing and state.actor is side, "winner": has_won}
    return h.div(class_=["duellist", side.value, classes])[
        h.h2[avatar(seat.user), h.bdi[name_of(seat.user)]],
        h.p[
            state.step is Step.PLAY and stone(side),
            clock,
            any(each.score for each in state.seats) and h.b(".wins")[number_text(seat.score)],
        ],
    ]


def _news(state: State) -> h.Node:
    if state.status is Status.PLAYING:
        if state.step is not Step.PLAY:
            name = isolated_name(state.seat_on(state.actor).user)
            return h.h1[other_step_text(state.step, name)]
        return h.h1[_("{side} to move").format(side=state.turn.name)]
    title, loser = outcome_text(state.result) if state.result else _("No result"), None
    if state.result and (winner := state.result.winner):
        title = _("{name} wins").format(name=isolated_name(state.seat_on(winner).user))
        loser = isolated_name(state.seat_on(winner.other).user)
    return [h.h1[title], state.reason and h.p[ending_text(state.reason, state.result, loser)]]
