"""The two players, with their clocks. `now` is the server's time."""

import htpy as h

from backend.wire.clocks import Pace
from backend.wire.events import State
from backend.wire.rooms import Seat, Status
from engine.openings.swap2 import Step
from engine.rules import Side
from web.py.i18n.formats import number_text
from web.py.i18n.language import _
from web.py.online.avatars import avatar
from web.py.online.words import change_tag, name_of, rating_text, time_text
from web.py.room.actions import PERSON
from web.py.room.session import RoomSession
from web.py.ui.controls import icon, stone
from web.py.ui.icons import Icon

_LOW_SECONDS = 10


def seats(room_session: RoomSession, state: State, now: float) -> h.Node:
    x, o = (state.seat_on(side) for side in Side)
    score = f"{number_text(x.score)} : {number_text(o.score)}" if x.score or o.score else ""
    return [
        _seat(state, x, Side.X, _clock(room_session, state, Side.X, now)),
        h.b(".score")[score],
        _seat(state, o, Side.O, _clock(room_session, state, Side.O, now)),
    ]


def _clock(room_session: RoomSession, state: State, side: Side, now: float) -> h.Node:
    if not (clocks := state.clocks):
        return None
    left = clocks.left(side, room_session.clock_time(now))
    playing = state.status is Status.PLAYING
    paused = playing and clocks.running is side and now < (clocks.paused_until or 0)
    unsure = playing and not room_session.connected
    classes = {"low": left < _LOW_SECONDS and not unsure, "paused": paused, "unsure": unsure}
    # Only the server can say that time is up: a move may be on its way, or a fault be made good.
    text = time_text(max(left, 1) if playing else left)
    return h.time(class_=classes, role="timer")[paused and icon(Icon.PAUSE), text]


def _seat(state: State, seat: Seat, side: Side, clock: h.Node) -> h.Element:
    has_side = state.step is Step.PLAY
    classes = {
        "seat": True,
        side.value if has_side else "sideless": True,
        "to-move": state.status is Status.PLAYING and state.actor is side,
        "days": state.settings.pace is Pace.CORRESPONDENCE,
        "away": seat.away_since is not None and state.settings.pace is Pace.LIVE,
    }
    has_menu = seat.user.name is not None and seat.user.id != state.me
    return h.button(PERSON(seat.user.id).attributes, class_=classes, disabled=not has_menu)[
        h.span(".sitter")[avatar(seat.user), has_side and h.span(".side")[stone(side)]],
        h.span[
            h.b[h.bdi[name_of(seat.user)]],
            h.small[
                clock,
                h.span[
                    _("On vacation")
                    if seat.vacation_until
                    else rating_text(seat.rating, provisional=seat.provisional)
                ],
                change_tag(seat.rating_change),
            ],
        ],
    ]
