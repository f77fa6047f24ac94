"""The markup of a finished game's page."""

import htpy as h

from backend.wire.rooms import Reason
from engine.openings.rule import Opening
from engine.rules import Game, Side
from web.py.board.actions import ANALYSE, REVIEW
from web.py.board.opening_words import opening_name
from web.py.board.views import move_list, stepper
from web.py.board.words import outcome_text
from web.py.history.actions import REPORT_GAME, SHARE_GAME
from web.py.history.entries import Entry
from web.py.history.words import player_name, size_text
from web.py.i18n.formats import date_text
from web.py.i18n.language import _
from web.py.online.words import (
    change_tag,
    ending_text,
    isolated,
    profile_route,
    rating_text,
    terms_text,
)
from web.py.play.characters import face
from web.py.play.verdict import verdict
from web.py.ui.controls import icon, link_button, stone, tool
from web.py.ui.icons import Icon
from web.py.ui.layout import Parts


def game_parts(entry: Entry, game: Game, ply: int, *, zoomed: bool, online: bool = True) -> Parts:
    winner = entry.result.winner
    score = {Side.X: "1 : 0", Side.O: "0 : 1", None: "½ : ½"}[winner]
    return {
        "seats": [_seat(entry, Side.X), h.b(".score")[score], _seat(entry, Side.O)],
        "board": None,
        "status": [
            h.p(".title")[h.span[_title(entry)]],
            h.p(".detail")[_why(entry, game)],
            h.p(".detail.terms")[f"{date_text(entry.ended_at)} · {_terms(entry)}"],
        ],
        "tools": [
            h.a(".tool", href="#/history")[icon(Icon.HISTORY), h.span[_("Games")]],
            tool(Icon.REVIEW, _("Review"), REVIEW, enabled=bool(game.moves)),
            tool(Icon.ANALYSIS, _("Analysis"), ANALYSE),
            tool(Icon.SHARE, _("Share"), SHARE_GAME),
            online and bool(entry.others) and tool(Icon.WARNING, _("Report"), REPORT_GAME),
        ],
        "stepper": stepper(ply, len(game.moves), zoomed=zoomed),
        "moves": move_list(game, ply),
    }


def _seat(entry: Entry, side: Side) -> h.Element:
    seat = h.div(f".seat.{side.value}")
    portrait: h.Node = None
    detail: h.Node = None
    if entry.online:
        player = entry.online.player(side)
        detail = [rating_text(player.rating), " ", change_tag(player.rating_change)]
        if player.name:
            seat = h.a(f".seat.{side.value}", href=f"#/{profile_route(player.name)}")
    elif entry.level and side is not entry.side:
        portrait, detail = face(entry.level), _("Level {level}").format(level=entry.level)
    name = h.b[h.bdi[player_name(entry, side, _("You"))]]
    return seat[stone(side), portrait, h.span[name, h.small[detail] if detail else None]]


def _title(entry: Entry) -> str:
    if not (winner := entry.result.winner) or not (entry.online or entry.level):
        return outcome_text(entry.result)
    if winner is entry.side:
        return _("You win!")
    return _("{name} wins").format(name=isolated(player_name(entry, winner, "")))


def _why(entry: Entry, game: Game) -> str:
    if entry.online and entry.online.reason not in (Reason.LINE, Reason.RESIGNED):
        return ending_text(entry.online.reason, entry.result)
    return verdict(game, entry.result, entry.side).sentence


def _terms(entry: Entry) -> str:
    if online := entry.online:
        return terms_text(entry.size, online.clock, rated=online.rated, opening=entry.opening)
    opening = None if entry.opening is Opening.FREE else opening_name(entry.opening)
    return " · ".join(filter(None, (size_text(entry.size), _("No clock"), opening)))


def no_such_game(*, is_private: bool) -> h.Element:
    why = _("Only its player can open it, on their own device or account.")
    return h.section(".card.no-games")[
        h.h1[_("This game is private.") if is_private else _("There is no such game.")],
        is_private and h.p[why],
        link_button(_("All my games"), "history"),
    ]
