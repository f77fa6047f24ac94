"""This page's part in a room's call. Nothing is asked of the browser before the player asks."""

import asyncio
from collections.abc import Callable
from enum import Enum
from secrets import token_urlsafe

import msgspec
from msgspec import Struct

from backend.wire.voice import Admit, AskToCall, CallState, JoinCall, LeaveCall, Member, Signal
from web.py.browser.room_interface import Health, Microphone, MicrophoneError, Peer
from web.py.shell.app import App
from web.py.storage.saved import Saved
from web.py.voice.actions import ADMIT, HEAR, LEAVE_VOICE, MUTE_VOICE, UNADMIT

_MEASURE_SECONDS = 0.4


class VoiceProblem(Enum):
    DENIED = "denied"
    NO_MICROPHONE = "no-microphone"
    UNPLUGGED = "unplugged"
    INSECURE = "insecure"
    UNSUPPORTED = "unsupported"
    NO_RELAY = "no-relay"
    SILENCED = "silenced"
    FAILED = "failed"


class _Joined(Struct, frozen=True):
    """Kept for the life of the tab, so that a reload joins again as the same `user`."""

    room: str | None = None
    muted: bool = False
    user: str | None = None


class VoiceCall:
    """Also has the actions of the voice controls."""

    def __init__(self, app: App, send: Callable[[object], bool]) -> None:
        self._app, self._send = app, send
        self._joined = Saved(app.browser.tab_storage, "caro.voice", _Joined)
        self.state = CallState()
        self.peers: dict[str, Peer] = {}
        self.own_id: str | None = None
        self.muted = self.is_asking = False
        self._room = ""
        self._user: str | None = None
        self._webrtc = app.browser.room.webrtc
        self._microphone: Microphone | None = None
        self._problem: VoiceProblem | None = None
        self._task: asyncio.Task[None] | None = None
        self._is_listed = self._is_awaited = self._wants_restart = self._relay_only = False
        app.dispatcher.add(self)
        app.preferences.on_change.append(self._obey_settings)

    @property
    def is_on(self) -> bool:
        return self._task is not None

    @property
    def has_microphone(self) -> bool:
        return self._microphone is not None

    @property
    def problem(self) -> VoiceProblem | None:
        peers = self.peers.values()
        if any(peer.is_silenced for peer in peers):
            return VoiceProblem.SILENCED
        return (
            VoiceProblem.FAILED if any(p.health is Health.FAILED for p in peers) else self._problem
        )

    def enter(self, room: str) -> None:
        self._room, self.state, self._problem = room, CallState(), None
        self._is_awaited = False

    def set_user(self, user: str | None) -> None:
        """One person's call, and their open microphone, never pass to the next."""
        if self._user and user != self._user:
            self.leave()
            self.state = CallState()
        self._user = user

    def receive(self, message: CallState | Signal) -> None:
        if isinstance(message, Signal):
            if peer := self.peers.get(message.peer):
                peer.receive(message.data)
            return
        could_ask, self.state = self.state.may_ask, message
        was_awaited, self._is_awaited = self._is_awaited, False
        if self.own_id:
            self._follow(message)
        elif was_awaited and (message.may_join or message.may_ask):
            self.toggle()
        elif message.may_join and not self.is_on:
            joined = self._joined.load()
            was_in = joined.room == self._room and joined.user in (self._user, None)
            if self.is_asking or was_in:
                self._join(muted=joined.muted)
        elif message.may_ask and not could_ask:
            # The request was turned down.
            self.is_asking = False

    def _obey_settings(self) -> None:
        if self.own_id and self._relay_only != (self._app.preferences.settings.relay == "on"):
            self.leave()
            self._join(muted=self.muted)

    def refused(self, *, may_pass: bool) -> None:
        """The server has refused a request to join. A call that is already working goes on."""
        self._wants_restart = False
        if not (may_pass and self.peers):
            self.leave()

    def reconnected(self) -> None:
        """The new socket has yet to hear that this page is in the call."""
        self._is_listed = self._wants_restart = False
        self._announce()

    def _announce(self) -> None:
        if self.own_id:
            self._send(JoinCall(self.own_id, self.muted, listening=not self._microphone))

    def _follow(self, state: CallState) -> None:
        members = {member.peer: member for member in state.members}
        own = members.pop(self.own_id or "", None)
        if not own:
            # Replaced by another tab, or shut out.
            if self._is_listed or not state.may_join:
                self.leave()
            return
        if own.away:
            return
        self._is_listed = True
        if self._relay_only and not state.ice_servers:
            self.leave()
            self._problem = VoiceProblem.NO_RELAY
            return
        for gone in self.peers.keys() - members.keys():
            self.peers.pop(gone).close()
        for name, member in members.items():
            if name not in self.peers:
                self.peers[name] = self._connect(member, polite=own.peer < name)
            elif self._wants_restart and self.peers[name].needs_restart and not member.away:
                self.peers[name].restart(self._configuration())
            else:
                self.peers[name].configure(self._configuration())
        self._wants_restart = False

    def _configuration(self) -> dict[str, object]:
        servers = msgspec.json.decode(msgspec.json.encode(self.state.ice_servers))
        return {"iceServers": servers, "iceTransportPolicy": "relay" if self._relay_only else "all"}

    def _connect(self, member: Member, *, polite: bool) -> Peer:
        def signal(data: str) -> None:
            self._send(Signal(member.peer, data))

        return self._webrtc.connect(self._configuration(), self._microphone, signal, polite=polite)

    def _join(self, *, muted: bool = False) -> None:
        self.is_asking, self._problem = False, None
        if not self._webrtc.is_supported:
            self._problem = VoiceProblem.UNSUPPORTED
            return
        self._task = asyncio.create_task(self._run(muted=muted))

    async def _run(self, *, muted: bool) -> None:
        await self._open_microphone()
        self.own_id, self._is_listed = token_urlsafe(12), False
        self._relay_only = self._app.preferences.settings.relay == "on"
        self._set_muted(muted)
        shown = None
        while True:
            now = [
                (p.health, p.is_speaking, p.hears_me_speak, p.is_silenced)
                for p in self.peers.values()
            ]
            if now != shown:
                shown = now
                self._app.render()
            await asyncio.sleep(_MEASURE_SECONDS)
            await self._measure()

    async def _measure(self) -> None:
        for member in self.state.members:
            if peer := self.peers.get(member.peer):
                await peer.measure(sends_audio=not member.listening)
                if peer.needs_restart and not member.away and not self._wants_restart:
                    # The answer brings fresh credentials for the relay, and the restart follows.
                    self._wants_restart = True
                    self._announce()

    async def _open_microphone(self) -> None:
        """Without one, the player still listens."""
        try:
            self._microphone = await self._webrtc.open_microphone(self._on_unplugged)
        except MicrophoneError as error:
            self._problem = VoiceProblem(error.reason)

    def _on_unplugged(self) -> None:
        self._microphone, self._problem = None, VoiceProblem.UNPLUGGED
        # Or the others would take the silence for a broken connection.
        self._announce()
        self._app.render()

    def _set_muted(self, muted: bool) -> None:
        self.muted = muted
        if self._microphone:
            self._microphone.set_muted(muted)
        self._joined.save(_Joined(self._room, muted, self._user))
        self._announce()

    def leave(self) -> None:
        if self.own_id or self.is_asking:
            self._send(LeaveCall(self.own_id))
        if self._task:
            self._task.cancel()
            self._joined.save(_Joined())
        for peer in self.peers.values():
            peer.close()
        if self._microphone:
            self._microphone.release()
        self.peers, self.is_asking = {}, False
        self._task = self.own_id = self._microphone = self._problem = None

    def toggle(self) -> None:
        if self.is_on or self.is_asking:
            self.leave()
        elif self.state.may_join:
            self._join()
        elif self.state.may_ask:
            self.is_asking = self._send(AskToCall())
        else:
            # Someone who has just chosen a nickname has yet to hear what they may do.
            self._is_awaited = True

    @MUTE_VOICE.handler
    def do_mute_voice(self) -> None:
        self._set_muted(not self.muted)

    @LEAVE_VOICE.handler
    def do_leave_voice(self) -> None:
        self.leave()

    @HEAR.handler
    def do_hear(self) -> None:
        for peer in self.peers.values():
            peer.play()

    @ADMIT.handler
    def do_admit(self, user: str) -> None:
        self._send(Admit(user))

    @UNADMIT.handler
    def do_unadmit(self, user: str) -> None:
        self._send(Admit(user, admitted=False))
