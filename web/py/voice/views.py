"""The strip that shows a room's call."""

import htpy as h

from backend.wire.events import State
from backend.wire.voice import Member
from web.py.browser.room_interface import Health
from web.py.i18n.formats import list_text
from web.py.i18n.language import _
from web.py.online.strangers import only_followed_text, unreached_texts
from web.py.online.words import isolated_name, name_of
from web.py.ui.controls import button, icon, icon_button
from web.py.ui.icons import Icon
from web.py.voice.actions import ADMIT, HEAR, LEAVE_VOICE, MUTE_VOICE, UNADMIT
from web.py.voice.call import VoiceCall, VoiceProblem


def _problem(problem: VoiceProblem) -> h.Node:
    text = {
        VoiceProblem.DENIED: _(
            "The microphone is not allowed, so you can only listen. "
            "Allow it in the browser's settings for this site."
        ),
        VoiceProblem.NO_MICROPHONE: _("No microphone can be used, so you can only listen."),
        VoiceProblem.UNPLUGGED: _(
            "The microphone was disconnected, so you can only listen. Join again to talk."
        ),
        VoiceProblem.INSECURE: _("The microphone needs an https address, so you can only listen."),
        VoiceProblem.UNSUPPORTED: _("This browser cannot do voice chat."),
        VoiceProblem.NO_RELAY: _(
            "This server has no relay, so your address cannot be hidden. "
            "You can change that in Settings."
        ),
        VoiceProblem.SILENCED: _("The browser has stopped the sound."),
        VoiceProblem.FAILED: _(
            "Voice cannot get through on this network. Still trying; the game goes on."
        ),
    }[problem]
    hear = problem is VoiceProblem.SILENCED and button(_("Turn on the sound"), HEAR, primary=True)
    return h.div(".line", role="alert", data_trouble=problem.value)[h.p[text], hear]


def _member(call: VoiceCall, member: Member, *, removable: bool) -> h.Element:
    peer = call.peers.get(member.peer)
    health = peer.health if peer else Health.CONNECTING
    words = {
        Health.CONNECTING: _("Connecting…"),
        Health.FAILED: _("Not connected"),
        Health.CONNECTED: _("Listening")
        if member.listening
        else _("Muted")
        if member.muted
        else _("Connected"),
    }
    speaking = peer is not None and peer.is_speaking and not member.muted
    return h.div(class_={"member": True, "speaking": speaking}, data_voice=health.value)[
        icon(Icon.MUTED if member.muted or member.listening else Icon.SPEAKER),
        h.span[h.b[h.bdi[name_of(member.user)]], h.small[words[health]]],
        removable and icon_button(Icon.CLOSE, _("Remove from voice chat"), UNADMIT(member.user.id)),
    ]


def _in_call(call: VoiceCall, room: State) -> h.Element:
    others = [member for member in call.state.members if member.user.id != room.me]
    waiting = _("Waiting for someone to join.") if call.own_id else _("Asking for the microphone…")
    if call.own_id and room.no_strangers:
        waiting = only_followed_text()
    speaking = not call.muted and any(peer.hears_me_speak for peer in call.peers.values())
    mute = (
        (Icon.MUTED, _("Unmute the microphone"))
        if call.muted
        else (Icon.VOICE, _("Mute the microphone"))
    )
    return h.div(".line")[
        h.div(".members")[
            [
                _member(call, m, removable=bool(room.may.side) and m.user in call.state.admitted)
                for m in others
            ]
            or h.p(".muted")[waiting]
        ],
        h.span(class_={"own": True, "speaking": speaking, "off": call.muted})[
            icon_button(*mute, MUTE_VOICE, enabled=call.has_microphone)
        ],
        icon_button(Icon.HANG_UP, _("Leave voice chat"), LEAVE_VOICE),
    ]


def voice_news(call: VoiceCall, *, is_player: bool) -> set[object]:
    """What the strip shows that needs this viewer's attention. It is empty if nothing does."""
    others = (*call.state.asking, *(m.user for m in call.state.members)) if is_player else ()
    return {each for each in (call.problem, call.is_on, *others) if each}


def voice_strip(call: VoiceCall, room: State) -> h.Node:
    state, me, is_player = call.state, room.me, bool(room.may.side)
    others = [isolated_name(member.user) for member in state.members if member.user.id != me]
    if call.is_on:
        main = _in_call(call, room)
    elif call.is_asking:
        main = h.p(".busy")[_("Waiting for a player to let you into voice chat.")]
    elif others and state.may_join:
        main = h.p[
            _("In voice chat: {names}. Press Voice to join.").format(names=list_text(others))
        ]
    elif others and is_player and (room.unreached or room.no_strangers):
        main = h.p[" ".join(unreached_texts(room)) or only_followed_text()]
    elif others:
        main = h.p[_("In voice chat: {names}.").format(names=list_text(others))]
    else:
        main = None
    requests = [
        h.div(".line")[
            h.p[_("{name} asks to join voice chat.").format(name=isolated_name(person))],
            button(_("Accept"), ADMIT(person.id), primary=True),
            button(_("Decline"), UNADMIT(person.id)),
        ]
        for person in state.asking
        if is_player
    ]
    # A small phone shows only the first line without scrolling.
    return [requests, _problem(call.problem) if call.problem else None, main]
