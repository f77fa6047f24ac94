"""The room's behaviour, at `#/room/ID`."""

import asyncio
from dataclasses import replace
from math import ceil
from time import monotonic

import htpy as h

from backend.wire.accounts import Handover
from backend.wire.chat import Said
from backend.wire.events import Event, State
from backend.wire.rooms import Act, Action, Offer, Status
from engine.openings.swap2 import Step
from engine.rules import Outcome, Point, Side
from web.py.board.actions import GIVE_UP, RESIGN
from web.py.board.picture import Picture, Stroke
from web.py.board.views import dead_five_note, looking_back, preview_prompt, resign_dialog, stepper
from web.py.browser.device_interface import Sound
from web.py.i18n.language import _
from web.py.notices.actions import OFFER_PUSH
from web.py.notices.push import Push
from web.py.online.api import room_path
from web.py.online.home_feed import HomeFeed
from web.py.online.session import Session
from web.py.online.words import isolated_name, said_text
from web.py.room import chat_views
from web.py.room.actions import ACT, HAND_OVER, JOIN, JOIN_FORM, SEND_LINK, STAY, TRY_LINES, VOICE
from web.py.room.chat import RoomChat
from web.py.room.connection import RoomConnection
from web.py.room.handover import handover_dialog, handover_offer, is_in_messenger
from web.py.room.invitation import invitation, shut_out
from web.py.room.seats import seats
from web.py.room.session import RoomSession
from web.py.room.status import offer_from, signed_out, status
from web.py.room.tools import tools
from web.py.shell.app import App
from web.py.shell.stepping import SteppingScreen, Timeline
from web.py.sign_in.actions import NameFields
from web.py.sign_in.advice import lacks_account
from web.py.sign_in.prompt import SignInPrompt
from web.py.ui.controls import button, link_button
from web.py.ui.layout import Parts
from web.py.voice.views import voice_news, voice_strip

_TICK_SECONDS = 0.25
# What is not acknowledged after this many ticks makes the connection suspect.
_TICKS_TO_DOUBT = 8
# A dead five is explained until each player has had a turn to read about it.
_DEAD_FIVE_PLIES = 2
# Long enough to read the result, and to choose to stay.
_SECONDS_TO_LEAVE = 6
_REGIONS = (
    "invite",
    "seats",
    "board",
    "status",
    "tools",
    "voice",
    "handover",
    "stepper",
    "chat",
    "say",
)


class RoomScreen(SteppingScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._session, self._sign_in = app.shared(Session), app.shared(SignInPrompt)
        self._feed, self._push = app.shared(HomeFeed), app.shared(Push)
        self._connection = RoomConnection(app, self._announce)
        self._socket, self._call = self._connection.socket, self._connection.call
        self._chat = RoomChat(app, self._connection)
        self._wake_lock = app.browser.room.wake_lock
        self._in_messenger = is_in_messenger(app.device.user_agent)
        self._viewing: int | None = None
        self._withdrawn: set[Offer] = set()

    @property
    def room_session(self) -> RoomSession:
        return self._connection.room_session

    def enter(self, argument: str) -> None:
        # A messenger may add to the end of a link as if it were a query.
        room = argument.partition("&")[0]
        self._viewing = None
        self._connection.enter(room)
        self.refresh()
        self.start_work(self._tick())

    def refresh(self) -> None:
        if self._connection.is_outdated and self.room_session.state:
            self._chat.put_draft_aside(self.room_session.state.me)
            self._viewing = None
        self._connection.connect()

    def leave(self) -> None:
        super().leave()
        self._connection.leave()
        self._wake_lock.keep(False)

    @property
    def _game_state(self) -> State | None:
        """The state, once there is a game to show."""
        state = self.room_session.state
        return state if state and state.game and not self.room_session.refusal else None

    def _announce(self, event: State | Event, before: State, after: State) -> None:
        sound = None
        if isinstance(event, Said):
            self._chat.hear(event, after)
        elif after.status is not before.status:
            lost = after.may.side and after.result is not Outcome.won_by(after.may.side)
            sound = Sound.END if after.status is not Status.PLAYING and lost else Sound.WIN
        elif after.moves != before.moves:
            sound = Sound.O if after.turn is Side.X else Sound.X
        elif set(after.offers) - set(before.offers) or after.choices != before.choices:
            sound = Sound.CHAT
        self._tell_if_declined(before, after)
        if after.tournament and after.may.side and after.status is not before.status:
            now = self.room_session.server_time(monotonic())
            self.room_session.leaves_at = now + _SECONDS_TO_LEAVE
        # Whatever a player must answer brings them back from looking at earlier moves.
        changed = (after.status, after.offers) != (before.status, before.offers)
        if (
            (changed and after.may.side)
            or len(after.moves) < len(before.moves)
            or (_is_awaited(after) and not _is_awaited(before))
        ):
            self._viewing = None
        if changed:
            self.app.board.preview = None
        if changed and after.may.side:
            # On a phone, the status may have been scrolled under the board.
            self.app.document.scroll_to_top()
        if sound:
            self.app.preferences.play_sound(sound, once_for=f"{after.id} {after.seq}")

    def _tell_if_declined(self, before: State, after: State) -> None:
        """A move turns an offer down too, but that can be seen on the board."""
        gone, side = set(before.offers) - set(after.offers), after.may.side
        cooled = {each.offer for each in after.cooldowns if each not in before.cooldowns}
        declined = any(offer.by is side for offer in gone & cooled - self._withdrawn)
        self._withdrawn -= gone
        if side and declined and before.moves == after.moves:
            name = isolated_name(after.seat_on(side.other).user)
            self.app.overlays.toast(_("{name} declined your offer.").format(name=name))

    async def _tick(self) -> None:
        self._chat.enter()
        doubt, shown, heard = 0, None, set[object]()
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            doubt = doubt + 1 if self.room_session.unacknowledged else 0
            if doubt >= _TICKS_TO_DOUBT and self.room_session.connected:
                doubt = 0
                self._socket.check()
            self._wake_lock.keep(self.room_session.is_playing_live or self._call.is_on)
            if not (state := self._game_state):
                continue
            if self._chat.unread and self._chat.is_being_read:
                self._chat.unread = 0
                self.app.render()
            if (news := voice_news(self._call, is_player=bool(state.may.side))) != heard:
                heard = news
                if news:
                    # On a small phone the call's strip starts below the fold.
                    self.app.renderer.draw()
                    self.app.document.show_first_line("voice")
            now, leaves_at = self.room_session.server_time(monotonic()), self._leaves_at()
            if leaves_at and leaves_at <= now:
                self.app.router.go(f"tournament/{state.tournament}")
                self.app.render()
                return
            second = ceil(leaves_at - now) if leaves_at else _second_shown(state, now)
            if second != shown:
                shown = second
                self.app.renderer.draw_parts(self._timed_parts(state))

    def _leaves_at(self) -> float | None:
        """A player who is busy with something else here has chosen to stay."""
        room_session, app = self.room_session, self.app
        if room_session.leaves_at and (
            self._viewing is not None
            or app.overlays.has_dialog
            or app.document.field_text("chat-text")
        ):
            room_session.leaves_at = None
        return room_session.leaves_at

    def _timed_parts(self, state: State) -> Parts:
        now, preview = self.room_session.server_time(monotonic()), self.app.board.preview
        if preview:
            words = preview_prompt(preview)
        elif self._viewing is not None and self.room_session.connected:
            words = looking_back(len(state.moves))
        else:
            note = dead_five_note() if self._has_new_dead_five() else None
            words = status(self.room_session, state, now, note, self._onward(state))
        return {"seats": seats(self.room_session, state, now), "status": words}

    def _has_new_dead_five(self) -> bool:
        def dead_fives(picture: Picture) -> set[Stroke]:
            return {stroke for stroke in picture.strokes if stroke.kind == "dead"}

        game, dead = self.room_session.game, dead_fives(self.picture())
        earlier = max(len(game.moves) - _DEAD_FIVE_PLIES, 0)
        return bool(dead and dead - dead_fives(Picture.of(game.until(earlier))))

    def _onward(self, state: State) -> h.Node:
        """What there is to do while a correspondence game waits for the opponent."""
        if not self.room_session.is_correspondence or not state.may.side or _is_awaited(state):
            return None
        others = [card.id for card in self._feed.waiting_for_me if card.id != state.id]
        if not others and not self._push.is_worth_offering:
            return None
        return h.div(".buttons")[
            link_button(_("Next game"), f"room/{others[0]}") if others else None,
            self._push.is_worth_offering and button(_("Notify me"), OFFER_PUSH),
        ]

    def parts(self) -> Parts:
        room_session = self.room_session
        parts: Parts = dict.fromkeys(_REGIONS)
        if state := self._game_state:
            return (
                parts
                | self._timed_parts(state)
                | {
                    "tools": tools(state, self._call, self._chat.unread),
                    "voice": voice_strip(self._call, state),
                    "handover": self._in_messenger and handover_offer(),
                    "stepper": stepper(
                        self._ply, len(state.moves), zoomed=self.app.board.is_zoomed
                    ),
                    "chat": chat_views.messages(room_session, state),
                    "say": chat_views.composer(state, self._chat.drafts.get(state.me, "")),
                }
            )
        is_anonymous = not self._session.api.token
        if room_session.refusal:
            has_played = room_session.last_player is not None
            card = shut_out(room_session.refusal, is_anonymous=is_anonymous, has_played=has_played)
            return parts | {"invite": card}
        waiting = (
            room_session.move
            and h.p(".banner")[_("Your move will be sent when the connection is back.")]
        )
        connecting = not room_session.connected and [
            h.p(".banner.busy")[_("Connecting…")],
            waiting or None,
            [h.p(".pending")[h.bdi[said_text(say)]] for say in room_session.unsent],
        ]
        seat = room_session.lost_seat
        invite = room_session.state and invitation(
            room_session.state,
            self._connection.address,
            can_share=self.app.device.can_share,
            offer_push=self._push.is_worth_offering,
            is_guest=lacks_account(self._session),
        )
        return parts | {
            "invite": [
                connecting,
                signed_out(seat, is_anonymous=is_anonymous) if seat else None,
                invite or None,
                self._in_messenger and handover_offer(),
            ]
        }

    @property
    def _ply(self) -> int:
        return len(self.room_session.game.moves) if self._viewing is None else self._viewing

    def picture(self) -> Picture:
        room_session, game = self.room_session, self.room_session.game
        if self._viewing is not None:
            return Picture.of(game.until(self._viewing))
        if room_session.move and room_session.state:
            point = Point.parse(room_session.move.point)
            return replace(Picture.of(game), board=game.board.play(point), last=None, pending=point)
        picture = Picture.of(game, game.turn if room_session.may_move else None)
        return replace(picture, must_confirm=room_session.is_correspondence)

    def choose(self, point: Point) -> None:
        if self._viewing is not None:
            self._viewing = None
        else:
            self._connection.play(point)

    @ACT.handler
    def do_act(self, action: Action) -> None:
        """A button in an offer's row answers that offer alone."""
        key = self.app.browser.room.pressed_offer
        offer = offer_from(key) if key else None
        self._connection.send_now(Act(action, offer))
        if offer and action is Action.DECLINE:
            self._withdrawn.add(offer)
        self.app.overlays.close_dialog()

    @RESIGN.handler
    def do_resign(self) -> None:
        self.app.overlays.open_dialog(resign_dialog)

    @GIVE_UP.handler
    def do_give_up(self) -> None:
        self.do_act(Action.RESIGN)

    async def _join(self) -> None:
        await self._session.api.send("POST", f"{room_path(self.room_session.room)}/join")

    @JOIN.handler
    async def do_join(self) -> None:
        rated = bool(self.room_session.state and self.room_session.state.settings.rated)
        await self._sign_in.then(self._join, needs_account=rated)

    @JOIN_FORM.handler
    async def submit_join(self, fields: NameFields) -> None:
        await self._sign_in.become_guest(fields.name, then=self._join)

    @VOICE.handler
    async def do_voice(self) -> None:
        async def toggle() -> None:
            self._call.toggle()

        await (toggle() if self._session.api.token else self._sign_in.then(toggle))

    @HAND_OVER.handler
    async def do_hand_over(self) -> None:
        api, address = self._session.api, self._connection.address
        if api.token:
            code = (await api.post("me/handovers", None, Handover)).code
            address = self.app.router.full_address(f"handover/{code}/{self.room_session.room}")
        agent = self.app.device.user_agent
        self.app.overlays.open_dialog(
            lambda: handover_dialog(address, agent, signs_in=bool(api.token))
        )

    @STAY.handler
    def do_stay(self) -> None:
        self.room_session.leaves_at = None

    @TRY_LINES.handler
    def do_try_lines(self) -> None:
        self.app.router.go(f"try/{self.room_session.room}")

    @SEND_LINK.handler
    def do_send_link(self) -> None:
        self.app.device.share(_("Come and play Caro with me!"), self._connection.address)

    def timeline(self) -> Timeline:
        return Timeline(self.room_session.game, self._ply)

    def my_side(self) -> Side | None:
        state = self._game_state
        return state.may.side if state and state.step is Step.PLAY else None

    def opening_stones(self) -> int:
        return state.opening_stones if (state := self._game_state) else 0

    def show_ply(self, ply: int) -> None:
        self._viewing = self.looking_back_to(ply)


def _is_awaited(state: State) -> bool:
    """Whether the viewer must move or choose."""
    return state.status is Status.PLAYING and state.may.side is state.actor


def _second_shown(state: State, now: float) -> int:
    """A number that changes whenever a clock or a countdown needs drawing again."""
    if state.status is not Status.PLAYING:
        return max(ceil(state.may.actions.get(Action.REMATCH, 0) - now), 0)
    clocks = state.clocks
    if clocks and clocks.running and now >= clocks.runs_from:
        return ceil(clocks.left(clocks.running, now))
    return int(now)
