"""A tournament on a wall: who has joined, then standings and live boards, then the podium."""

from collections.abc import Sequence
from math import ceil
from urllib.parse import parse_qs, urlsplit

import htpy as h

from backend.wire.errors import ErrorCode
from backend.wire.rooms import Room, Status
from backend.wire.tournaments import Stage, Standing, Tournament
from engine.rules import Outcome, Side
from web.py.i18n.language import _
from web.py.online.avatars import avatar
from web.py.online.qr_code import qr_code
from web.py.online.words import error_text, name_of, time_text
from web.py.projector.boards import live_board
from web.py.tournaments.podium import podium, rank_badge
from web.py.tournaments.standings import marks
from web.py.tournaments.status import ending_text
from web.py.tournaments.words import (
    format_text,
    games_terms_text,
    is_pairing,
    players_text,
    progress,
    score_text,
    what_is_awaited,
)
from web.py.ui.controls import stone
from web.py.ui.layout import Parts

# More rows than this could not be read from the back of a room.
_ROWS = 20
# The most names that each size of lettering has room for.
_CROWDS = {"few": 8, "some": 24, "many": 50}


def tournament_parts(
    tournament: Tournament, wall: Sequence[Room], address: str, now: float, turn: int
) -> Parts:
    """Standings that are too long to show at once are shown in turns."""
    parts: Parts = {"marquee": _marquee(tournament, now)}
    if tournament.status is Stage.WAITING:
        return parts | {"stage": _way_in(address), "beside": _arrivals(tournament)}
    if tournament.status is Stage.FINISHED:
        if not tournament.round:
            return parts | {"stage": h.div(".announcement")[h.h2[ending_text(tournament)]]}
        return parts | {"stage": podium(tournament.podium), "beside": _standings(tournament, turn)}
    latecomers = h.div(".latecomers")[qr_code(address), h.b[_("Scan to join")]]
    return parts | {
        "stage": _wall(wall, now) if wall else _way_in(address),
        "beside": [
            _standings(tournament, turn),
            bool(wall) and is_pairing(tournament, now) and latecomers,
        ],
    }


def _marquee(tournament: Tournament, now: float) -> h.Node:
    reached, news = progress(tournament, now), what_is_awaited(tournament, now)
    if tournament.status is Stage.FINISHED:
        news = error_text(ErrorCode.TOURNAMENT_OVER)
    return [
        h.div[
            h.h1[h.bdi[tournament.name]],
            h.p(".muted")[f"{format_text(tournament)} · {games_terms_text(tournament)}"],
        ],
        h.div(".latest", role="status")[reached and h.b[reached], news and h.p[news]],
    ]


def _to_type(address: str) -> h.Node:
    """The address without what a reader could leave out."""
    link = urlsplit(address)
    query = f"?{link.query}" if "site" in parse_qs(link.query) else ""
    folder, slash, key = link.path.rpartition("/")
    return [link.netloc, folder, slash, h.wbr, key, query]


def _way_in(address: str) -> h.Element:
    return h.div(".entrance")[
        h.h2[_("Scan to join")], qr_code(address), h.p(".code")[_to_type(address)]
    ]


def _arrivals(tournament: Tournament) -> h.Element:
    crowd = next((name for name, most in _CROWDS.items() if tournament.players <= most), "many")
    return h.div(".arrivals")[
        h.h2[players_text(tournament.players)],
        h.ul(data_crowd=crowd)[
            (
                h.li(id=f"player-{row.user.id}")[
                    avatar(row.user), h.span(".entrant")[h.bdi[name_of(row.user)]]
                ]
                for row in tournament.standings
            )
        ],
    ]


def _standings(tournament: Tournament, turn: int) -> h.Element:
    rows = tournament.standings
    turns = max(ceil(len(rows) / _ROWS), 1)
    length = ceil(len(rows) / turns)
    start = turn % turns * length
    is_over = tournament.status is Stage.FINISHED

    def line(row: Standing) -> h.Element:
        return h.li(data_player=row.user.id)[
            rank_badge(row.rank, medal=is_over),
            h.span(".entrant")[h.bdi[name_of(row.user)]],
            not is_over and marks(row),
            h.b(".points-won")[score_text(row.score)],
        ]

    return h.ol(".table", data_rows=5 * ceil(length / 5), aria_label=_("Standings"))[
        map(line, rows[start : start + length])
    ]


def _wall(rooms: Sequence[Room], now: float) -> h.Element:
    return h.ul(".wall", data_boards=len(rooms))[
        (
            h.li(data_room=room.id)[
                _seat(room, Side.X, now),
                live_board(room.size, room.moves),
                _seat(room, Side.O, now),
            ]
            for room in rooms
        )
    ]


def _seat(room: Room, side: Side, now: float) -> h.Element:
    playing, result = room.status is Status.PLAYING, room.result
    if absent := room.no_show:
        result = Outcome.won_by(side.other if room.seat_on(side).user.id == absent.id else side)
    has_won = result is not None and result.winner is side
    figure = ""
    if playing and room.clocks:
        figure = time_text(max(room.clocks.left(side, now), 1))
    elif result:
        figure = score_text(has_won if result.winner else 0.5)
    classes = {side.value: True, "to-move": playing and room.actor is side, "winner": has_won}
    return h.p(class_=classes)[
        stone(side), h.span(".entrant")[h.bdi[name_of(room.seat_on(side).user)]], h.b[figure]
    ]
