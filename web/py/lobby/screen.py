"""The lobby, at `#/online`."""

from collections.abc import Callable, Iterable
from urllib.parse import quote

import htpy as h

from backend.wire.accounts import NAME_MAX, Person
from backend.wire.clocks import TimeControl
from backend.wire.lobby import Card, Lobby, Seek
from backend.wire.profiles import Profile
from backend.wire.rooms import RoomCode, RoomId, Status
from web.py.account.gate import Gate
from web.py.controls import button, card, inline_form, link_button
from web.py.language import _
from web.py.lobby.new_room import RoomMaker, rated_choice
from web.py.lobby.room_link import PASTED_MAX, linked_room
from web.py.online.page_screen import PageScreen
from web.py.online.server import Server
from web.py.online.words import clock_text, seat_name, settings_text, terms_text
from web.py.shell.app import App

_OWN_SHOWN = 3
# Few, so that those who seek a game find each other.
_QUICK_CLOCKS = (
    TimeControl(seconds=180, increment=2),
    TimeControl(seconds=600, increment=5),
    TimeControl(per_move=30),
)


class LobbyScreen(PageScreen):
    name = "online"
    poll_seconds = 5

    def __init__(self, app: App, server: Server, gate: Gate, maker: RoomMaker) -> None:
        super().__init__(app, server)
        self._gate = gate
        self._maker = maker
        self._rated = False
        self._opponents: list[Person] | None = None

    def refresh(self) -> None:
        self._opponents = None
        super().refresh()

    def leave(self) -> None:
        super().leave()
        if self.server.seek:
            self.server.look_for(None)

    async def load(self) -> None:
        self._lobby = await self.api.get("lobby", Lobby)
        if self._opponents is None and self.server.me:
            self._opponents = await self.api.get("me/opponents", list[Person])

    def view(self) -> h.Node:
        home = self.server.home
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
                    _pairing_card(self.server.seek, rated=self._rated),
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

    def do_seek_rated(self, answer: str) -> None:
        self._rated = answer == "True"

    async def do_seek(self, number: str) -> None:
        async def seek() -> None:
            self.server.look_for(Seek(rated=self._rated, clock=_QUICK_CLOCKS[int(number)]))

        await self._gate.then(seek, needs_account=self._rated)

    def do_unseek(self, _value: str) -> None:
        self.server.look_for(None)

    async def submit_code(self, fields: dict[str, str]) -> None:
        text = fields["code"]
        room = linked_room(text) or (await self.api.post("codes", RoomCode(text), RoomId)).id
        self.app.go(f"room/{room}")

    async def submit_opponent(self, fields: dict[str, str]) -> None:
        name = quote(fields["opponent"].strip() or " ", safe="")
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
    recent = [button(person.name, "challenge", person.name) for person in opponents if person.name]
    return card(
        _("Play a friend"),
        button(_("Create a room"), "challenge", primary=True),
        inline_form(
            "code", _("Room code"), _("Join"), maxlength=PASTED_MAX, autocapitalize="characters"
        ),
        inline_form("opponent", _("A player's name"), _("Challenge"), maxlength=2 * NAME_MAX),
        [h.p(".muted")[_("Recent opponents")], h.div(".chips")[recent]] if recent else None,
    )


def _pairing_card(seek: Seek | None, *, rated: bool) -> h.Element:
    if seek:
        return card(
            _("Quick pairing"),
            h.p(".title.busy", role="status")[_("Looking for an opponent…")],
            h.p(".muted.centred")[terms_text(seek.size, seek.clock, rated=seek.rated)],
            button(_("Cancel"), "unseek"),
        )
    return card(
        _("Quick pairing"),
        rated_choice("seek-rated", rated=rated),
        h.p(".muted")[_("Choose a clock to meet someone near your rating.")],
        h.div(".tiles")[
            (button(clock_text(clock), "seek", i) for i, clock in enumerate(_QUICK_CLOCKS))
        ],
    )
