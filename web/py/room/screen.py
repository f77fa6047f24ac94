"""The room's behaviour, at `#/room/ID`."""

import asyncio
import re
from dataclasses import replace
from math import ceil
from time import monotonic

import htpy as h
import js

from backend.wire.accounts import Handover
from backend.wire.chat import Said
from backend.wire.events import Event, State
from backend.wire.rooms import Act, Action, Offer, Status
from engine.rules import Outcome, Point, Side
from web.py.account.gate import Gate
from web.py.analysis.study import Study
from web.py.board.picture import Picture, looked_back_to
from web.py.board.views import dead_five_note, looking_back, preview_prompt, stepper
from web.py.browser import dom, transfer
from web.py.browser.sound import Sound
from web.py.browser.wake_lock import WakeLock
from web.py.controls import button, link_button
from web.py.language import _
from web.py.moderation.person import PersonMenu
from web.py.online.api import room_path
from web.py.online.server import Server
from web.py.online.words import said_text
from web.py.play.views import resign_dialog
from web.py.room import chat
from web.py.room.connection import Connection
from web.py.room.handover import handover_dialog, handover_offer, is_in_messenger
from web.py.room.invitation import invitation, shut_out
from web.py.room.seats import seats
from web.py.room.status import offer_from, signed_out, status
from web.py.room.talk import Talk
from web.py.room.tools import tools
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
        self._talk = Talk(app, self._connection, people)
        self._wake_lock = WakeLock()
        self._viewing: int | None = None
        self._pressed_offer: Offer | None = None
        # This hears of a click before the app does.
        dom.listen(dom.root, "click", self._note_offer)

    @property
    def visit(self) -> Visit:
        return self._connection.visit

    def enter(self, argument: str) -> None:
        # Messengers put tracking queries at the very end of a link.
        room = re.split("[?&]", argument)[0]
        self._viewing = None
        self._connection.enter(room)
        self.refresh()
        self.start_work(self._tick())

    def refresh(self) -> None:
        if self._connection.is_outdated and self.visit.state:
            self._talk.put_draft_aside(self.visit.state.me)
            self._viewing = None
        self._connection.connect()

    def leave(self) -> None:
        super().leave()
        self._connection.leave()
        self._wake_lock.keep(False)

    @property
    def _game_state(self) -> State | None:
        """The state, once there is a game to show."""
        state = self.visit.state
        return state if state and state.game and not self.visit.refusal else None

    def _announce(self, event: State | Event, before: State, after: State) -> None:
        sound = None
        if isinstance(event, Said):
            self._talk.hear(event, after)
        elif after.status is not before.status:
            lost = after.may.side and after.result is not Outcome.won_by(after.may.side)
            sound = Sound.END if after.status is not Status.PLAYING and lost else Sound.WIN
        elif after.moves != before.moves:
            sound = Sound.O if after.turn is Side.X else Sound.X
        elif set(after.offers) - set(before.offers):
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
        if changed and after.may.side:
            # On a phone, the status may have been scrolled under the board.
            js.scrollTo(0, 0)
        if sound:
            self.app.play(sound, once_for=f"{after.id} {after.seq}")

    async def _tick(self) -> None:
        self._talk.enter()
        doubt, shown = 0, None
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            doubt = doubt + 1 if self.visit.unacknowledged else 0
            if doubt >= _TICKS_TO_DOUBT and self.visit.connected:
                doubt = 0
                self._socket.check()
            self._wake_lock.keep(self.visit.is_playing_live or self._call.is_on)
            if not (state := self._game_state):
                continue
            if self._talk.unread and self._talk.is_being_read:
                self._talk.unread = 0
                self.app.render()
            second = _second_shown(state, self.visit.server_time(monotonic()))
            if second != shown:
                shown = second
                self.app.draw_parts(self._timed_parts(state))

    def _timed_parts(self, state: State) -> Parts:
        now, preview = self.visit.server_time(monotonic()), self.app.board.preview
        if preview:
            words = preview_prompt(preview)
        elif self._viewing is not None and self.visit.connected:
            words = looking_back(len(state.moves))
        else:
            note = [self.picture().has_dead_five and dead_five_note(), self._onward(state)]
            words = status(self.visit, state, now, note)
        return {"seats": seats(self.visit, state, now), "status": words}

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
                    "tools": tools(state, self._call, self._talk.unread),
                    "voice": [
                        voice_strip(self._call, state.me, is_player=bool(state.may.side)),
                        is_in_messenger() and handover_offer(),
                    ],
                    "stepper": stepper(
                        self._ply, len(state.moves), zoomed=self.app.board.is_zoomed
                    ),
                    "chat": chat.messages(visit, state),
                    "say": chat.composer(state, self._talk.drafts.get(state.me, "")),
                }
            )
        is_anonymous = not self._server.api.token
        if visit.refusal:
            has_played = visit.last_player is not None
            card = shut_out(visit.refusal, is_anonymous=is_anonymous, has_played=has_played)
            return parts | {"invite": card}
        waiting = (
            visit.move and h.p(".banner")[_("Your move will be sent when the connection is back.")]
        )
        connecting = not visit.connected and [
            h.p(".banner.busy")[_("Connecting…")],
            waiting or None,
            [h.p(".pending")[h.bdi[said_text(say)]] for say in visit.unsent],
        ]
        seat = visit.lost_seat
        invite = visit.state and invitation(
            visit.state,
            self._connection.address,
            can_share=transfer.can_share(),
            offer_push=self._server.push.is_worth_offering,
        )
        return parts | {
            "invite": [
                connecting,
                signed_out(seat, is_anonymous=is_anonymous) if seat else None,
                invite or None,
                is_in_messenger() and handover_offer(),
            ]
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
        else:
            self._connection.play(point)

    def _note_offer(self, event: dom.Event) -> None:
        row = event.target.closest("[data-offer]")
        self._pressed_offer = offer_from(row.dataset.offer) if row else None

    def do_act(self, action: str) -> None:
        """A button in an offer's row answers that offer alone."""
        self._connection.send_now(Act(Action(action), self._pressed_offer))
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


def _second_shown(state: State, now: float) -> int:
    """A number that changes whenever a clock or a countdown needs drawing again."""
    if state.status is not Status.PLAYING:
        return max(ceil(state.may.actions.get(Action.REMATCH, 0) - now), 0)
    clocks = state.clocks
    if clocks and clocks.running and now >= clocks.runs_from:
        return ceil(clocks.left(clocks.running, now))
    return int(now)
