"""The row of controls under a room's board."""

import htpy as h

from backend.wire.clocks import Pace
from backend.wire.events import State
from backend.wire.rights import Role
from backend.wire.rooms import Action, Status
from web.py.board.actions import RESIGN, REVIEW
from web.py.i18n.language import _
from web.py.room.actions import ACT, ROOM, SHOW_CHAT, TRY_LINES, VOICE
from web.py.ui.controls import count_badge, icon, link_tool, tool
from web.py.ui.icons import Icon
from web.py.voice.call import VoiceCall


def may_offer(state: State, action: Action) -> bool:
    """Not while the opponent offers the same, which it would accept. That has its own button."""
    return action in state.may.actions and all(offer.action is not action for offer in state.offers)


def tools(state: State, call: VoiceCall, unread: int) -> h.Node:
    may, in_call = state.may.actions, call.is_on or call.is_asking
    watchers = state.watching > 0 and h.span(".count-badge.plain")[icon(Icon.WATCH), state.watching]
    may_talk = in_call or call.state.may_join or call.state.may_ask or not state.me
    common = [
        state.chat_open and tool(Icon.VOICE, _("Voice"), VOICE, enabled=may_talk, pressed=in_call),
        state.chat_open and tool(Icon.CHAT, _("Chat"), SHOW_CHAT, badge=count_badge(unread)),
        tool(Icon.ONLINE, _("Room"), ROOM, badge=watchers),
    ]
    if state.result and state.moves:
        return [
            tool(Icon.REVIEW, _("Review"), REVIEW),
            link_tool(Icon.SHARE, _("Share"), f"game/{state.game}/share"),
            link_tool(Icon.HISTORY, _("Game page"), f"game/{state.game}"),
            common,
        ]
    event = state.tournament and link_tool(
        Icon.TOURNAMENT, _("Tournament"), f"tournament/{state.tournament}"
    )
    if state.may.role is Role.SPECTATOR or (event and state.status is not Status.PLAYING):
        return [event, common]
    first = not (state.settings.rated or event) and tool(
        Icon.UNDO, _("Take back"), ACT(Action.TAKEBACK), enabled=may_offer(state, Action.TAKEBACK)
    )
    if state.settings.pace is Pace.CORRESPONDENCE:
        first = tool(Icon.LINE, _("Try lines"), TRY_LINES)
    leave = tool(Icon.RESIGN, _("Resign"), RESIGN, enabled=Action.RESIGN in may)
    return [
        event,
        first,
        tool(Icon.DRAW, _("Offer draw"), ACT(Action.DRAW), enabled=may_offer(state, Action.DRAW)),
        tool(Icon.CLOSE, _("Abort"), ACT(Action.ABORT)) if Action.ABORT in may else leave,
        common,
    ]
