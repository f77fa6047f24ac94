"""The lobby's cards."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import htpy as h
from markupsafe import Markup
from msgspec.structs import replace

from backend.wire.clocks import TimeControl
from backend.wire.lobby import Card, Counts, OpenGame, Seek
from backend.wire.rooms import Status
from engine.rules import SIZES, Board, Point, Side
from web.py.board.drawing import close_up
from web.py.board.opening_words import opening_choice, opening_name
from web.py.challenges.actions import CHALLENGE
from web.py.challenges.choices import rated_choice
from web.py.i18n.formats import number_text
from web.py.i18n.language import _, ngettext
from web.py.lobby.actions import (
    ACCEPT_GAME,
    CHOOSE_OPENING,
    CODE_FORM,
    MORE_CHALLENGES,
    MORE_OPEN_GAMES,
    SEEK,
    SEEK_OPENING,
    SEEK_RATED,
    SEEK_SIZE,
    UNSEEK,
)
from web.py.lobby.nearest import distance
from web.py.lobby.room_link import PASTED_MAX
from web.py.online.words import clock_text, seat_name, settings_text, terms_text
from web.py.ui.actions import CLOSE
from web.py.ui.controls import button, card, choice, icon, inline_form, link_button, loading
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog

# Few, so that those who seek a game find each other.
QUICK_CLOCKS = (
    TimeControl(seconds=180, increment=2),
    TimeControl(seconds=600, increment=5),
    TimeControl(per_move=30),
    TimeControl(per_move=60),
)
_OWN_SHOWN = 3
_OPEN_SHOWN = 4


def headline(counts: Counts | None) -> h.Element:
    return h.div(".headline")[h.h1[_("Play online")], _counts(counts) if counts else None]


def _counts(counts: Counts) -> h.Element:
    online = ngettext("{n} online", "{n} online", counts.online)
    playing = ngettext("{n} playing", "{n} playing", counts.playing)
    return h.p("#counts")[
        h.span(data_online=counts.online)[online.format(n=number_text(counts.online))],
        " ",
        h.span(data_playing=counts.playing)[playing.format(n=number_text(counts.playing))],
    ]


def pairing_card(wish: Seek, games: Sequence[OpenGame]) -> h.Element:
    """A clock starts the search. It is marked if someone already waits for just that game."""

    def tile(number: int, clock: TimeControl) -> h.Element:
        is_wanted = any(distance(replace(wish, clock=clock), game) == 0 for game in games)
        return h.button(".button.primary", SEEK(number).attributes)[
            clock_text(clock), is_wanted and h.small[_("Someone is waiting")]
        ]

    return h.section("#pairing.card")[
        h.h2[_("Quick pairing")],
        choice(_("Board"), SEEK_SIZE, {size: f"{size}×{size}" for size in SIZES}, wish.size),
        h.div(".terms")[
            rated_choice(SEEK_RATED, rated=wish.rated),
            h.button(".opening", CHOOSE_OPENING.attributes, title=_("Opening"))[
                h.span[opening_name(wish.opening)], icon(Icon.MORE)
            ],
        ],
        h.div(".tiles")[(tile(*each) for each in enumerate(QUICK_CLOCKS))],
    ]


def opening_dialog(wish: Seek) -> Dialog:
    done = button(_("Done"), CLOSE, primary=True)
    return Dialog(
        _("Quick pairing"), [h.div(".explained")[opening_choice(SEEK_OPENING, wish.opening)], done]
    )


def seeking_card(seek: Seek) -> h.Element:
    terms = terms_text(seek.size, seek.clock, rated=seek.rated, opening=seek.opening)
    return h.section("#pairing.card.seeking")[
        h.h2[_("Quick pairing")],
        h.div[
            h.p(".title.busy", role="status")[_("Looking for an opponent…")],
            h.p(".muted.centred")[terms],
        ],
        h.p(".muted.centred")[_("You can play meanwhile. Caro will call you.")],
        h.div(".buttons")[link_button(_("Puzzles"), "puzzles"), link_button(_("Computer"), "")],
        button(_("Cancel"), UNSEEK),
    ]


def open_games_card(games: Sequence[OpenGame] | None, *, shows_all: bool) -> h.Element:
    def row(game: OpenGame) -> h.Element:
        about = [h.b[seat_name(game.host)], h.small[settings_text(game.settings)]]
        return h.div(".row", id=f"open-{game.id}")[
            h.span[about if game.is_seek else h.a(href=f"#/room/{game.id}")[h.span[about]]],
            button(_("Join"), ACCEPT_GAME(game.id)),
        ]

    content: h.Node = loading()
    if games:
        shown = games if shows_all else games[:_OPEN_SHOWN]
        more = len(shown) < len(games) and button(_("Show more"), MORE_OPEN_GAMES)
        content = [map(row, shown), more]
    elif games is not None:
        content = h.p(".muted")[_("Nobody is waiting. Choose a clock to be the first.")]
    return h.section("#open-games.card")[h.h2[_("Waiting for an opponent")], content]


def challenges_card(challenges: Sequence[Card], *, shows_all: bool) -> h.Node:
    shown = challenges if shows_all else challenges[:_OWN_SHOWN]
    rows = [_room_row(room, _("Answer")) for room in shown]
    more = len(shown) < len(challenges) and button(_("Show more"), MORE_CHALLENGES)
    return card(_("Challenges"), rows, more) if rows else None


def own_games_card(rooms: Sequence[Card], me: str | None) -> h.Node:
    def standing(room: Card) -> str:
        if room.status is Status.WAITING:
            return _("Waiting")
        return _("Your move") if room.my_move else _("Open")

    rows = [_room_row(room, standing(room), me) for room in rooms[:_OWN_SHOWN]]
    return card(_("My games"), rows, link_button(_("All my games"), "games")) if rows else None


def _room_row(room: Card, verb: str, me: str | None = None) -> h.Element:
    seats = [seat for seat in room.seats if seat.user.id != me] or room.seats
    return h.a(".row", href=f"#/room/{room.id}")[
        h.span[(h.b[seat_name(seat)] for seat in seats), h.small[settings_text(room.settings)]],
        h.span(".button")[verb],
    ]


def room_card() -> h.Element:
    return card(
        _("Play a friend"),
        button(_("Create a room"), CHALLENGE(None)),
        inline_form(
            CODE_FORM, _("Room code"), _("Join"), maxlength=PASTED_MAX, autocapitalize="characters"
        ),
    )


def watching_section(games: Iterable[Card] | None) -> h.Node:
    if games is None:
        return None
    boards = [
        h.a(href=f"#/room/{game.id}", id=f"watch-{game.id}")[
            _small_board(game.settings.size, game.moves),
            (h.b[seat_name(seat)] for seat in sorted(game.seats, key=lambda s: s.side is Side.O)),
            h.small[clock_text(game.settings.clock)],
        ]
        for game in games
    ]
    return h.section("#watch")[
        h.h2[_("Games to watch")],
        h.div(".boards")[boards] if boards else h.p(".muted")[_("No games to watch right now.")],
    ]


@lru_cache(maxsize=32)
def _small_board(size: int, moves: tuple[str, ...]) -> Markup:
    points = list(map(Point.parse, moves))
    return close_up(Board(size, frozenset(points[::2]), frozenset(points[1::2])))
