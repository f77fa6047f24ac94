"""The games of a Swiss round, or an arena's latest."""

import htpy as h

from backend.wire.accounts import Person
from backend.wire.tournaments import GAMES_PAGE, Kind, Pairing, Tournament
from engine.rules import Side
from web.py.i18n.language import _
from web.py.online.words import isolated_name, name_of
from web.py.tournaments import actions
from web.py.tournaments.standings import pager
from web.py.tournaments.words import result_text, round_text
from web.py.ui.controls import icon, icon_button
from web.py.ui.icons import Icon


def games_card(tournament: Tournament, chosen_round: int | None, *, may_correct: bool) -> h.Node:
    if not tournament.round:
        return None
    number, page = chosen_round or tournament.round, tournament.games_page
    is_swiss = tournament.kind is Kind.SWISS
    games = [game for game in tournament.games if not is_swiss or game.round == number]
    has_more = len(games) == GAMES_PAGE and page * GAMES_PAGE < tournament.games_count
    label = round_text(number, tournament.rounds) if is_swiss else ""
    return h.section("#pairings.card")[
        h.h2[_("Games")],
        is_swiss and pager(actions.ROUND, label, number, has_next=number < tournament.round),
        h.ol[(_row(game, may_correct=may_correct) for game in games)],
        tournament.bye is not None
        and h.p(".muted")[_("No opponent: {name}").format(name=isolated_name(tournament.bye))],
        pager(actions.GAMES_PAGE, str(page), page, has_next=has_more),
    ]


def _row(game: Pairing, *, may_correct: bool) -> h.Element:
    winner = game.result.winner if game.result else None

    def player(person: Person, side: Side) -> h.Element:
        return h.span(class_={side.value: True, "won": winner is side})[h.bdi[name_of(person)]]

    note = _("Corrected") if game.corrected else game.forfeit and _("Missed")
    middle: h.Node = [icon(Icon.WATCH), h.small[_("Watch")]]
    if not game.playing:
        middle = [h.b[result_text(game.result)], note and h.small[note]]
    return h.li(data_room=game.room)[
        h.a(href=f"#/room/{game.room}")[
            player(game.x, Side.X),
            h.span(".score-line")[middle],
            player(game.o, Side.O),
        ],
        may_correct
        and icon_button(
            Icon.EDIT, _("Correct the result"), actions.CORRECT(game.room), enabled=not game.playing
        ),
    ]
