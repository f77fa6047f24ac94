"""The row of controls under a room's board."""

import htpy as h

from backend.wire.clocks import Pace
from backend.wire.events import State
from backend.wire.rights import Role
from backend.wire.rooms import Action
from web.py.controls import count_badge, icon, tool
from web.py.icons import Icon
from web.py.language import _
from web.py.voice.call import Call


def tools(state: State, call: Call, unread: int) -> h.Node:
    may, in_call = state.may.actions, call.is_on or call.is_asking
    watchers = state.watching > 0 and h.span(".count-badge.plain")[icon(Icon.WATCH), state.watching]
    may_talk = in_call or call.state.may_join or call.state.may_ask or not state.me
    common = [
        tool(Icon.VOICE, _("Voice"), "voice", enabled=may_talk, pressed=in_call),
        tool(Icon.CHAT, _("Chat"), "show-chat", badge=count_badge(unread)),
        tool(Icon.ONLINE, _("Room"), "room", badge=watchers),
    ]
    if state.may.role is Role.SPECTATOR:
        return common
    first = not state.settings.rated and tool(
        Icon.UNDO, _("Take back"), "act", "takeback", enabled=Action.TAKEBACK in may
    )
    if state.settings.pace is Pace.CORRESPONDENCE:
        first = tool(Icon.LINE, _("Try lines"), "try-lines")
    leave = tool(Icon.RESIGN, _("Resign"), "resign", enabled=Action.RESIGN in may)
    return [
        first,
        tool(Icon.DRAW, _("Offer draw"), "act", "draw", enabled=Action.DRAW in may),
        tool(Icon.CLOSE, _("Call off"), "act", "abort") if Action.ABORT in may else leave,
        common,
    ]
