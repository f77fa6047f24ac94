"""What happens next for the viewer of a tournament, and what they can do about it."""

import htpy as h

from backend.wire.errors import ErrorCode
from backend.wire.tournaments import Attendance, Ending, Kind, Stage, Standing, Tournament
from web.py.i18n.language import _
from web.py.notices.actions import OFFER_PUSH
from web.py.online.times import when_text
from web.py.online.words import error_text
from web.py.sign_in.dialogs import new_name_field, sign_in_link
from web.py.tournaments.actions import CONFIRM_WITHDRAWAL, JOIN, JOIN_FORM, PAUSE, WITHDRAW
from web.py.tournaments.podium import podium
from web.py.tournaments.words import is_at_hand, is_pairing, what_is_awaited
from web.py.ui.controls import button, danger_button, form
from web.py.ui.layout import Dialog, confirmation


def status_card(
    tournament: Tournament, now: float, *, is_anonymous: bool, offer_push: bool
) -> h.Node:
    me = tournament.me
    if tournament.status is Stage.FINISHED:
        state, content = "finished", _finished(tournament)
    elif not me:
        state, content = "outside", _outsider(tournament, now, is_anonymous=is_anonymous)
    elif me.room:
        state = "playing"
        back = h.a(".button.primary", href=f"#/room/{me.room}")[_("Back to the game")]
        content = [_title(_("Your game has started.")), back]
    elif me.attendance is Attendance.ACTIVE:
        state, content = "ready", _ready(tournament, me, now, offer_push=offer_push)
    else:
        state, content = me.attendance.value, _away(tournament, me, now)
    return h.section("#whats-next.card", data_state=state)[content]


def _title(text: h.Node) -> h.Node:
    return text and h.p(".title", role="status")[h.span[text]]


def _detail(text: h.Node) -> h.Node:
    return text and h.p(".detail")[text]


def _start_time(tournament: Tournament, now: float) -> h.Node:
    starts_at = tournament.starts_at if tournament.status is Stage.WAITING else None
    return _detail(when_text(starts_at, now)) if starts_at else None


def _outsider(tournament: Tournament, now: float, *, is_anonymous: bool) -> h.Node:
    awaited = what_is_awaited(tournament, now)
    if not is_pairing(tournament, now):
        return _title(awaited or _("In play"))
    return [
        tournament.rated and is_anonymous and _detail(error_text(ErrorCode.ACCOUNT_NEEDED)),
        form(JOIN_FORM, _("Join"), new_name_field(_("Your nickname")))
        if is_anonymous and not tournament.rated
        else button(_("Join"), JOIN, primary=True),
        _detail(awaited if tournament.status is Stage.WAITING else _("You can still join.")),
        _start_time(tournament, now),
        is_anonymous and sign_in_link(),
    ]


def _ready(tournament: Tournament, me: Standing, now: float, *, offer_push: bool) -> h.Node:
    awaited, has_more = what_is_awaited(tournament, now), is_pairing(tournament, now)
    is_waiting = tournament.status is Stage.WAITING
    if tournament.kind is Kind.ARENA and has_more:
        awaited = awaited or _("Looking for an opponent…")
    has_bye = tournament.bye is not None and tournament.bye.id == me.user.id
    return [
        [_title(_("You are in!")), h.p[awaited]] if is_waiting else _title(awaited or _("In play")),
        _start_time(tournament, now),
        has_bye and h.p[_("You have no opponent this round, and get 1 point.")],
        has_more
        and is_at_hand(tournament, now)
        and _detail(_("Stay on this page. Your game will open by itself.")),
        has_more
        and h.div(".buttons")[
            is_waiting and offer_push and button(_("Notify me"), OFFER_PUSH),
            not is_waiting and button(_("Take a break"), PAUSE),
            button(_("Leave"), WITHDRAW),
        ],
    ]


def _away(tournament: Tournament, me: Standing, now: float) -> h.Node:
    if me.attendance is Attendance.REMOVED:
        return _title(error_text(ErrorCode.REMOVED_FROM_TOURNAMENT))
    why = {
        Attendance.PAUSED: _("You are taking a break."),
        Attendance.ABSENT: _("You missed a game, so you are taking a break."),
        Attendance.WITHDRAWN: _("You have left this tournament."),
    }[me.attendance]
    return [
        _title(why),
        is_pairing(tournament, now) and button(_("Join again"), JOIN, primary=True),
        _detail(what_is_awaited(tournament, now)),
    ]


def ending_text(tournament: Tournament) -> str:
    if tournament.ending is Ending.TOO_FEW_PLAYERS:
        return error_text(ErrorCode.TOO_FEW_PLAYERS)
    return _("It was ended early.") if tournament.ending is not Ending.COMPLETED else ""


def _finished(tournament: Tournament) -> h.Node:
    me, title = tournament.me, error_text(ErrorCode.TOURNAMENT_OVER)
    if me and tournament.round and me.attendance is not Attendance.REMOVED:
        title = _("Your place: {rank} of {all}").format(rank=me.rank, all=tournament.players)
    return [
        tournament.round > 0 and podium(tournament.podium),
        _title(title),
        _detail(ending_text(tournament)),
        tournament.again
        and h.a(".button.primary", href=f"#/tournament/{tournament.again}")[_("Next tournament")],
    ]


def withdrawal_dialog() -> Dialog:
    return confirmation(
        _("Leave this tournament?"), None, danger_button(_("Leave"), CONFIRM_WITHDRAWAL)
    )
