"""The room's behaviour, at `#/room/ID`."""

import asyncio
from dataclasses import replace
from time import monotonic

import htpy as h

from backend.wire.accounts import Handover
from backend.wire.chat import Said
from backend.wire.events import Event, State
from backend.wire.rooms import Act, Action, Status
from engine.rules import Outcome, Point, Side
from web.py.account.gate import Gate
from web.py.analysis.study import Study
from web.py.board.picture import Picture, looked_back_to
from web.py.board.views import dead_five_note, looking_back, preview_prompt, stepper
from web.py.browser import dom, transfer
from web.py.browser.sound import Sound
from web.py.controls import button, link_button
from web.py.language import _
from web.py.moderation.person import PersonMenu
from web.py.online.api import room_path
from web.py.online.server import Server
from web.py.online.words import error_text, isolated_name, said_text
from web.py.play.views import resign_dialog
from web.py.room import chat, views
from web.py.room.connection import Connection
from web.py.room.handover import handover_dialog, handover_offer, is_in_messenger
from web.py.room.invitation import dead_end, invitation
from web.py.room.talk import Talk
from web.py.room.visit import Visit
from web.py.shell.app import App
from web.py.shell.screen import Screen
from web.py.shell.views import Parts
from web.py.voice.views import voice_strip

_TICK_SECONDS = 0.25
# What is not acknowledged after this many ticks makes the connection suspect.
_TICKS_TO_DOUBT = 8
_REGIONS = ("invite", "seats", "board", "status", "tools", "voice", "stepper", "chat", "say")


class RoomScreen(Screen):
    name = "room"

    def __init__(self, app: App, server: Server, gate: Gate, people: PersonMenu) -> None:
        super().__init__(app)
        self._server, self._gate = server, gate
        self._connection = Connection(app, server, self._announce)
        self._socket, self._call = self._connection.socket, self._connection.call
        Talk(app, self._connection, people)
        self._viewing: int | None = None
        self._unread = 0

    @property
    def visit(self) -> Visit:
        return self._connection.visit

    def enter(self, argument: str) -> None:
        self._viewing, self._unread = None, 0
        self._connection.enter(argument)
        self.refresh()
        self.start_work(self._tick())

    def refresh(self) -> None:
        if self.visit.is_correspondence or not self.visit.state:
            self.visit.move = self._server.outbox.waiting(self.visit.room)
        self._connection.connect()

    def leave(self) -> None:
        super().leave()
        self._connection.leave()

    @property
    def _game_state(self) -> State | None:
        """The state, once there is a game to show."""
        state = self.visit.state
        return state if state and state.game and not self.visit.refusal else None

    def _announce(self, event: State | Event, before: State, after: State) -> None:
        sound = None
        if isinstance(event, Said):
            if event.author.id != after.me and event.author.id not in after.ignored:
                sound = Sound.CHAT
                if not dom.is_in_view(dom.by_id("say")):
                    self._unread += 1
                    self.app.notify(f"{isolated_name(event.author)}: {said_text(event)}")
        elif after.status is not before.status:
            lost = after.may.side and after.result is not Outcome.won_by(after.may.side)
            sound = Sound.END if after.status is not Status.PLAYING and lost else Sound.WIN
        elif after.moves != before.moves:
            sound = Sound.O if after.turn is Side.X else Sound.X
        elif len(after.offers) > len(before.offers):
            sound = Sound.CHAT
        # Whatever a player must answer brings them back from looking at earlier moves.
        changed = (after.status, after.offers) != (before.status, before.offers)
        if (
            (changed and after.may.side)
            or len(after.moves) < len(before.moves)
            or (after.may.move and not before.may.move)
        ):
            self._viewing = None
        if changed:
            self.app.board.preview = None
        if sound:
            self.app.play(sound, once_for=f"{after.id} {after.seq}")

    async def _tick(self) -> None:
        doubt, shown = 0, None
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            doubt = doubt + 1 if self.visit.unacknowledged else 0
            if doubt >= _TICKS_TO_DOUBT and self.visit.connected:
                doubt = 0
                self._socket.check()
            if not (state := self._game_state):
                continue
            if self._unread and dom.is_in_view(dom.by_id("say")):
                self._unread = 0
                self.app.render()
            now = self.visit.server_time(monotonic())
            second = int(state.clocks.left(state.turn, now) if state.clocks else now)
            if second != shown and state.status is Status.PLAYING:
                shown = second
                self.app.draw_parts(self._timed_parts(state))

    def _timed_parts(self, state: State) -> Parts:
        now, preview = self.visit.server_time(monotonic()), self.app.board.preview
        if preview:
            status = preview_prompt(preview)
        elif self._viewing is not None and self.visit.connected:
            status = looking_back(len(state.moves))
        else:
            note = [self.picture().has_dead_five and dead_five_note(), self._onward(state)]
            status = views.status(self.visit, state, now, note)
        return {"seats": views.seats(state, now), "status": status}

    def _onward(self, state: State) -> h.Node:
        """What there is to do while a correspondence game waits for the opponent."""
        if not self.visit.is_correspondence or not state.may.side or state.may.move:
            return None
        others = [card.id for card in self._server.waiting_for_me if card.id != state.id]
        return h.div(".buttons")[
            link_button(_("Next game"), f"room/{others[0]}") if others else None,
            self._server.push.is_worth_offering and button(_("Notify me"), "offer-push"),
        ]

    def parts(self) -> Parts:
        visit = self.visit
        parts: Parts = dict.fromkeys(_REGIONS)
        if state := self._game_state:
            return (
                parts
                | self._timed_parts(state)
                | {
                    "tools": views.tools(state, self._call, self._unread),
                    "voice": [
                        voice_strip(self._call, state.me, is_player=bool(state.may.side)),
                        is_in_messenger() and handover_offer(),
                    ],
                    "stepper": stepper(
                        self._ply, len(state.moves), zoomed=self.app.board.is_zoomed
                    ),
                    "chat": chat.messages(visit, state),
                    "say": chat.composer(state),
                }
            )
        if visit.refusal:
            return parts | {"invite": dead_end(error_text(visit.refusal))}
        waiting = (
            visit.move and h.p(".banner")[_("Your move will be sent when the connection is back.")]
        )
        connecting = not visit.connected and [
            h.p(".banner.busy")[_("Connecting…")],
            waiting or None,
        ]
        card = visit.state and invitation(
            visit.state,
            self._connection.address,
            can_share=transfer.can_share(),
            offer_push=self._server.push.is_worth_offering,
        )
        return parts | {
            "invite": [connecting, card or None, is_in_messenger() and handover_offer()]
        }

    @property
    def _ply(self) -> int:
        return len(self.visit.game.moves) if self._viewing is None else self._viewing

    def picture(self) -> Picture:
        visit, game = self.visit, self.visit.game
        if self._viewing is not None:
            return Picture.of(game.until(self._viewing))
        if visit.move and visit.state:
            point = Point.parse(visit.move.point)
            return replace(Picture.of(game), board=game.board.play(point), last=None, pending=point)
        picture = Picture.of(game, game.turn if visit.may_move else None)
        return replace(picture, must_confirm=visit.is_correspondence)

    def choose(self, point: Point) -> None:
        if self._viewing is not None:
            self._viewing = None
        elif move := self.visit.play(point, monotonic()):
            if self.visit.is_correspondence:
                self._server.outbox.add(self.visit.room, move)
            else:
                self._socket.send(move)

    def do_act(self, action: str) -> None:
        self._connection.send_now(Act(Action(action)))
        self.app.close_dialog()

    def do_resign(self, _value: str) -> None:
        self.app.open_dialog(resign_dialog)

    def do_give_up(self, _value: str) -> None:
        self.do_act(Action.RESIGN.value)

    async def _join(self) -> None:
        await self._server.api.send("POST", f"{room_path(self.visit.room)}/join")

    async def do_join(self, _value: str) -> None:
        rated = bool(self.visit.state and self.visit.state.settings.rated)
        await self._gate.then(self._join, needs_account=rated)

    async def submit_join(self, fields: dict[str, str]) -> None:
        await self._gate.become_guest(fields["name"], then=self._join)

    async def do_voice(self, _value: str) -> None:
        async def toggle() -> None:
            self._call.toggle()

        await (toggle() if self._server.api.token else self._gate.then(toggle))

    async def do_hand_over(self, _value: str) -> None:
        api, address = self._server.api, self._connection.address
        if api.token:
            code = (await api.post("me/handovers", None, Handover)).code
            address = self.app.full_address(f"handover/{code}/{self.visit.room}")
        self.app.open_dialog(lambda: handover_dialog(address, signs_in=bool(api.token)))

    def do_try_lines(self, _value: str) -> None:
        self.app.go(f"try/{self.visit.room}")

    def do_send_link(self, _value: str) -> None:
        transfer.share(_("Come and play Caro with me!"), self._connection.address)

    def do_view(self, ply: str) -> None:
        self._viewing = looked_back_to(int(ply), self.visit.game)

    def do_step(self, step: str) -> None:
        self.do_view(str(self._ply + int(step)))

    def do_review(self, _value: str) -> None:
        self.app.go(f"review/{Study.of(self.visit.game).link()}")
