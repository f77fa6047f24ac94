"""The lobby, at `#/online`."""

from collections.abc import Callable, Iterable
from urllib.parse import quote

import htpy as h

from backend.wire.accounts import NAME_MAX, Person
from backend.wire.clocks import TimeControl
from backend.wire.lobby import Card, Lobby, Seek
from backend.wire.profiles import Profile
from backend.wire.rooms import RoomCode, RoomId, Status
from web.py.challenges.actions import CHALLENGE
from web.py.challenges.choices import rated_choice
from web.py.challenges.new_room import RoomMaker
from web.py.i18n.language import _
from web.py.lobby.actions import (
    CODE_FORM,
    OPPONENT_FORM,
    SEEK,
    SEEK_RATED,
    UNSEEK,
    CodeFields,
    OpponentFields,
)
from web.py.lobby.room_link import PASTED_MAX, linked_room
from web.py.online.home_feed import HomeFeed
from web.py.online.screen import OnlineScreen
from web.py.online.words import clock_text, seat_name, settings_text, terms_text
from web.py.shell.app import App
from web.py.sign_in.prompt import SignInPrompt
from web.py.ui.controls import button, card, inline_form, link_button

_OWN_SHOWN = 3
# Few, so that those who seek a game find each other.
_QUICK_CLOCKS = (
    TimeControl(seconds=180, increment=2),
    TimeControl(seconds=600, increment=5),
    TimeControl(per_move=30),
)


class LobbyScreen(OnlineScreen):
    poll_seconds = 5

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.feed, self._sign_in = app.shared(HomeFeed), app.shared(SignInPrompt)
        self._maker = app.shared(RoomMaker)
        self._rated = False
        self._opponents: list[Person] | None = None

    def refresh(self) -> None:
        self._opponents = None
        super().refresh()

    def leave(self) -> None:
        super().leave()
        if self.feed.seek:
            self.feed.look_for(None)

    async def load(self) -> None:
        self._lobby = await self.api.get("lobby", Lobby)
        if self._opponents is None and self.session.me:
            self._opponents = await self.api.get("me/opponents", list[Person])

    def view(self) -> h.Node:
        home = self.feed.home
        mine = {room.id for room in home.rooms}
        open_rooms, playing = (
            [room for room in rooms if room.id not in mine]
            for rooms in (self._lobby.open, self._lobby.playing)
        )
        no_rooms = h.p(".muted")[_("No open rooms right now. Create one!")]
        no_games = h.p(".muted")[_("No games to watch right now.")]
        return [
            h.h1[_("Play online")],
            h.div(".columns")[
                h.div[
                    card(_("Challenges"), _rows(home.challenges, lambda _room: _("Answer")))
                    if home.challenges
                    else None,
                    card(
                        _("My games"),
                        _rows(home.rooms[:_OWN_SHOWN], self._standing),
                        link_button(_("All my games"), "games"),
                    )
                    if home.rooms
                    else None,
                    _friend_card(self._opponents or []),
                    _pairing_card(self.feed.seek, rated=self._rated),
                ],
                h.div[
                    card(_("Open rooms"), _rows(open_rooms, lambda _room: _("Join")) or no_rooms),
                    card(_("Games to watch"), _rows(playing, lambda _room: _("Watch")) or no_games),
                ],
            ],
        ]

    def _standing(self, room: Card) -> str:
        if room.status is Status.WAITING:
            return _("Waiting")
        return _("Your move") if room.my_move else _("Open")

    @SEEK_RATED.handler
    def do_seek_rated(self, answer: bool) -> None:
        self._rated = answer

    @SEEK.handler
    async def do_seek(self, number: int) -> None:
        async def seek() -> None:
            self.feed.look_for(Seek(rated=self._rated, clock=_QUICK_CLOCKS[number]))

        await self._sign_in.then(seek, needs_account=self._rated)

    @UNSEEK.handler
    def do_unseek(self) -> None:
        self.feed.look_for(None)

    @CODE_FORM.handler
    async def submit_code(self, fields: CodeFields) -> None:
        text = fields.code
        room = linked_room(text) or (await self.api.post("codes", RoomCode(text), RoomId)).id
        self.app.router.go(f"room/{room}")

    @OPPONENT_FORM.handler
    async def submit_opponent(self, fields: OpponentFields) -> None:
        name = quote(fields.opponent.strip() or " ", safe="")
        self._maker.do_challenge((await self.api.get(f"users/{name}", Profile)).name)


def _rows(rooms: Iterable[Card], verb: Callable[[Card], str]) -> list[h.Element]:
    return [
        h.a(".row", href=f"#/room/{room.id}")[
            h.span[
                (h.b[seat_name(seat)] for seat in room.seats),
                h.small[settings_text(room.settings)],
            ],
            h.span(".button")[verb(room)],
        ]
        for room in rooms
    ]


def _friend_card(opponents: list[Person]) -> h.Element:
    recent = [button(person.name, CHALLENGE(person.name)) for person in opponents if person.name]
    return card(
        _("Play a friend"),
        button(_("Create a room"), CHALLENGE(None), primary=True),
        inline_form(
            CODE_FORM, _("Room code"), _("Join"), maxlength=PASTED_MAX, autocapitalize="characters"
        ),
        inline_form(OPPONENT_FORM, _("A player's name"), _("Challenge"), maxlength=2 * NAME_MAX),
        [h.p(".muted")[_("Recent opponents")], h.div(".chips")[recent]] if recent else None,
    )


def _pairing_card(seek: Seek | None, *, rated: bool) -> h.Element:
    if seek:
        return card(
            _("Quick pairing"),
            h.p(".title.busy", role="status")[_("Looking for an opponent…")],
            h.p(".muted.centred")[terms_text(seek.size, seek.clock, rated=seek.rated)],
            button(_("Cancel"), UNSEEK),
        )
    return card(
        _("Quick pairing"),
        rated_choice(SEEK_RATED, rated=rated),
        h.p(".muted")[_("Choose a clock to meet someone near your rating.")],
        h.div(".tiles")[
            (button(clock_text(clock), SEEK(i)) for i, clock in enumerate(_QUICK_CLOCKS))
        ],
    )
