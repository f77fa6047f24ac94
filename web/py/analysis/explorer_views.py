"""The opening explorer's markup."""

import htpy as h

from backend.wire.explorer import ExampleGame, Tally
from engine.rules import Side
from web.py.analysis.actions import EXAMPLES, KNOWN_MOVE, LOOK_AGAIN, SOURCE, Source
from web.py.analysis.explorer import Findings, KnownMove
from web.py.board.words import outcome_text
from web.py.i18n.formats import date_text, number_text, percent
from web.py.i18n.language import _, ngettext
from web.py.online.words import name_of
from web.py.ui.controls import choice, icon_button, loading, stone
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog


def explorer_heading(
    source: Source, findings: Findings | None, turn: Side, *, online: bool
) -> h.Node:
    sources: dict[Source, str] = {"book": _("Opening book"), "site": _("Played here")}
    if not online:
        return [stone(turn), h.h1[sources["book"]]]
    has_games = bool(findings and findings.games)
    return [
        stone(turn),
        choice(_("Openings"), SOURCE, sources, source),
        icon_button(Icon.LIST, _("Example games"), EXAMPLES, enabled=has_games),
    ]


def known_moves(source: Source, findings: Findings | None, turn: Side) -> h.Node:
    if findings is None:
        return loading()
    if findings.problem:
        again = h.button(".link", LOOK_AGAIN.attributes)[_("Try again")]
        return [h.p(".detail")[findings.problem], again]
    if findings.is_past_the_opening:
        return h.p(".detail")[_("The opening is over. Later moves are not counted.")]
    if not findings.moves:
        nothing = {
            "book": _("This position is not in the book."),
            "site": _("No game on this site has begun this way."),
        }
        return h.p(".detail")[nothing[source]]
    key = {
        "book": _("The engine's estimate of the chances of {side}."),
        "site": _("How {side} scored with each move."),
    }
    return [
        h.div(".known-moves")[(_known_move(each, turn) for each in findings.moves)],
        h.p(".detail.muted")[key[source].format(side=turn.name)],
    ]


def _known_move(known: KnownMove, turn: Side) -> h.Element:
    tally, games, results = known.tally, None, None
    x_score = known.score if turn is Side.X else 1 - known.score
    shares = [x_score, 0, 1 - x_score]
    if tally:
        shares = [count / tally.games for count in (tally.x_wins, tally.draws, tally.o_wins)]
        games = ngettext("{n} game", "{n} games", tally.games).format(n=number_text(tally.games))
        results = _results(tally)
    return h.button(KNOWN_MOVE(str(known.move)).attributes, title=results)[
        h.b[str(known.move)],
        h.i[percent(known.score)],
        games and h.small[games],
        h.svg(viewBox="0 0 100 1", preserveAspectRatio="none", aria_hidden="true")[
            h.rect(".drawn", width=round(100 * (shares[0] + shares[1])), height=1),
            h.rect(width=round(100 * shares[0]), height=1),
        ],
    ]


def _results(tally: Tally) -> str:
    text = _("Won by X: {x}. Drawn: {draws}. Won by O: {o}.")
    return text.format(x=tally.x_wins, draws=tally.draws, o=tally.o_wins)


def examples_dialog(games: tuple[ExampleGame, ...]) -> Dialog:
    return Dialog(
        _("Example games"),
        [
            h.ul(".study-list")[map(_example, games)],
            h.p(".detail.muted")[_("A game may have this position turned, or as in a mirror.")],
        ],
    )


def _example(game: ExampleGame) -> h.Element:
    facts = [game.move, outcome_text(game.result), date_text(game.ended_at)]
    return h.li[
        h.a(href=f"#/game/{game.id}")[
            h.b[h.bdi[name_of(game.x)], " – ", h.bdi[name_of(game.o)]], h.small[" · ".join(facts)]
        ]
    ]
