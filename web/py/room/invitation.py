"""A room before its game: the host's invitation, and the guest's way in."""

import htpy as h

from backend.wire.clocks import Pace
from backend.wire.errors import ErrorCode
from backend.wire.events import State
from backend.wire.rights import Role
from backend.wire.rooms import Action, Settings, Status
from engine.openings.rule import Opening
from web.py.board.opening_words import opening_text
from web.py.i18n.language import _
from web.py.notices.actions import OFFER_PUSH
from web.py.online.actions import SIGN_IN
from web.py.online.qr_code import qr_code
from web.py.online.words import ending_text, error_text, isolated_name, seat_name, settings_text
from web.py.room.actions import ACT, JOIN, JOIN_FORM, SEND_LINK
from web.py.sign_in.advice import slow_game_advice
from web.py.sign_in.dialogs import new_name_field, sign_in_link
from web.py.ui.controls import button, card, copyable, form, link_button


def ways_in(state: State, address: str) -> h.Node:
    code = state.code and " ".join(state.code[i : i + 3] for i in range(0, len(state.code), 3))
    return [
        h.div(".ways")[qr_code(address), code and h.p[h.small[_("Room code")], h.b(".code")[code]]],
        copyable(_("Link to this room"), "room-link", address),
    ]


def opening_line(settings: Settings) -> h.Node:
    return settings.opening is not Opening.FREE and h.p(".muted")[opening_text(settings.opening)]


def dead_end(text: str, *more: h.Node) -> h.Element:
    return card(None, h.p(".title")[text], more, link_button(_("Back to the lobby"), "online"))


def shut_out(why: ErrorCode, *, is_anonymous: bool, has_played: bool) -> h.Element:
    """A player who is signed out is a stranger to their own room, until they sign in."""
    if why is not ErrorCode.NO_SPECTATORS:
        return dead_end(error_text(why))
    if has_played:
        sign_in = button(_("Sign in"), SIGN_IN, primary=True)
        return dead_end(error_text(ErrorCode.SIGN_IN_NEEDED if is_anonymous else why), sign_in)
    return dead_end(error_text(why), is_anonymous and sign_in_link())


def invitation(
    state: State, address: str, *, can_share: bool, offer_push: bool, is_guest: bool = False
) -> h.Element:
    if state.status is Status.CLOSED and state.reason:
        return dead_end(ending_text(state.reason, None))
    terms = h.p(".muted")[settings_text(state.settings)]
    if state.may.role is Role.HOST:
        title = _("Looking for an opponent…") if state.settings.listed else _("Invite a friend")
        if state.invited:
            title = _("Waiting for {name}").format(name=isolated_name(state.invited))
        return card(
            title,
            terms,
            not state.invited and ways_in(state, address),
            can_share and button(_("Send the invitation"), SEND_LINK, primary=True),
            h.p(".busy.centred")[_("The game starts when your opponent joins.")],
            state.settings.pace is Pace.CORRESPONDENCE
            and h.p(".muted.centred")[_("You need not wait here. You will find it in My games.")],
            offer_push and button(_("Notify me"), OFFER_PUSH),
            button(_("Close the room"), ACT(Action.CLOSE)),
        )
    if not state.may.join:
        return card(
            _("Waiting for the game to start"),
            h.p[seat_name(state.seats[0])],
            terms,
            state.invited is not None
            and h.p[_("Waiting for {name}").format(name=isolated_name(state.invited))],
            # The one who is challenged may have opened the link in another browser.
            state.me is None and sign_in_link(),
        )
    is_slow = state.settings.pace is Pace.CORRESPONDENCE
    return offered_seat(
        isolated_name(state.host),
        settings_text(state.settings),
        is_guest and is_slow and not state.settings.rated and slow_game_advice(),
        Action.CLOSE in state.may.actions and button(_("Decline"), ACT(Action.CLOSE)),
        is_anonymous=state.me is None,
        rated=state.settings.rated,
        opening=opening_line(state.settings),
    )


def offered_seat(
    host: str, terms: str, *more: h.Node, is_anonymous: bool, rated: bool, opening: h.Node
) -> h.Element:
    """The build draws this ahead too, for the time before Python runs."""
    return card(
        _("{name} invites you to play").format(name=host),
        h.p(".muted")[terms],
        opening,
        # For many, an invitation is the first that they see of the game.
        h.p[_("Five in a row wins, unless both ends are blocked. Six always wins.")],
        rated and is_anonymous and h.p[error_text(ErrorCode.ACCOUNT_NEEDED)],
        [form(JOIN_FORM, _("Play"), new_name_field(_("Your nickname"))), sign_in_link()]
        if is_anonymous and not rated
        else button(_("Play"), JOIN, primary=True),
        more,
    )
