"""The markup of a profile and of the leaderboard."""

from collections.abc import Sequence

import htpy as h

from backend.wire.clocks import Pace
from backend.wire.profiles import FinishedGame, Leader, Profile, RatingPoint
from engine.rules import Side
from web.py.board.study import link_to_moves
from web.py.i18n.formats import date_text, number_text
from web.py.i18n.language import _, ngettext
from web.py.lobby.actions import CHALLENGE
from web.py.online.words import change_tag, name_of, profile_route, rating_text, terms_text
from web.py.profile.actions import ABOUT, OLDER, PACE
from web.py.ui.controls import button, card, choice, stone

_FIRST_RATING = 1500


def _games_text(count: int) -> str:
    return ngettext("{n} rated game", "{n} rated games", count).format(n=number_text(count))


def profile_view(
    profile: Profile, games: Sequence[FinishedGame], *, more: bool, own: bool
) -> h.Node:
    joined = _("Guest since {date}") if profile.guest else _("Member since {date}")
    rows = [_game(game, profile.id) for game in games]
    return [
        h.div[
            h.h1[h.bdi[profile.name]],
            h.p(".muted")[joined.format(date=date_text(profile.joined_at))],
        ],
        not own
        and h.div(".buttons")[
            button(_("Challenge"), CHALLENGE(profile.name), primary=True),
            button(_("Mute, block or report"), ABOUT),
        ],
        not profile.guest and _career(profile, Pace.LIVE),
        profile.careers[Pace.CORRESPONDENCE].games > 0 and _career(profile, Pace.CORRESPONDENCE),
        not profile.guest and _puzzles(profile),
        card(
            _("Games"),
            rows or h.p(".muted")[_("No games yet.")],
            more and button(_("Show older games"), OLDER),
        ),
    ]


def _career(profile: Profile, pace: Pace) -> h.Element:
    career, live = profile.careers[pace], pace is Pace.LIVE
    rating = profile.ratings.live if live else profile.ratings.correspondence
    return card(
        _("Elo rating") if live else _("Elo rating in correspondence games"),
        h.p[
            h.b(".rating")[rating_text(rating, provisional=career.provisional)],
            _games_text(career.games),
            career.provisional and [" · ", _("Provisional")],
        ],
        _chart(career.history, complete=len(career.history) == career.games)
        if career.history
        else None,
    )


def _puzzles(profile: Profile) -> h.Element:
    career = profile.puzzles
    tried = ngettext("{n} puzzle tried", "{n} puzzles tried", career.games)
    rating = rating_text(profile.ratings.puzzle, provisional=career.provisional)
    complete = len(career.history) == career.games
    return card(
        _("Elo rating in puzzles"),
        h.p[h.b(".rating")[rating], tried.format(n=number_text(career.games))],
        _chart(career.history, complete=complete) if career.history else None,
    )


def _chart(history: Sequence[RatingPoint], *, complete: bool) -> h.Element:
    ratings = [_FIRST_RATING] * complete + [point.rating for point in history]
    low, high = min(ratings), max(ratings)
    step = 100 / max(len(ratings) - 1, 1)
    points = " ".join(
        f"{i * step:.2f},{(high - rating) / max(high - low, 1) * 100:.1f}"
        for i, rating in enumerate(ratings)
    )
    return h.div(".rating-chart", role="img", aria_label=_("Rating after each game"))[
        h.div(".scale")[h.span[high], h.span[low]],
        h.svg(viewBox="0 -4 100 108", preserveAspectRatio="none")[
            h.polygon(points=f"0,104 {points} 100,104"), h.polyline(points=points)
        ],
        h.div(".dates")[h.bdi[date_text(history[0].at)], h.bdi[date_text(history[-1].at)]],
    ]


def _game(game: FinishedGame, viewer: str) -> h.Element:
    side = Side.X if game.x.user.id == viewer else Side.O
    own, opponent = (game.x, game.o) if side is Side.X else (game.o, game.x)
    terms = terms_text(game.size, game.clock, rated=game.rated)
    result = {
        side: h.span(".up")[_("Won")],
        side.other: h.span(".down")[_("Lost")],
        None: h.span[_("Draw")],
    }
    return h.a(".row", href=f"#/analysis/{link_to_moves(game.size, game.moves)}")[
        stone(side),
        h.span[
            h.b[h.bdi[name_of(opponent.user)]],
            h.small[f"{terms} · {date_text(game.ended_at)}"],
        ],
        h.b[result[game.result.winner], " ", change_tag(own.rating_change)],
    ]


def leaderboard_view(leaders: Sequence[Leader], pace: Pace) -> h.Node:
    rows = [
        h.a(".row", href=f"#/{profile_route(name_of(leader.user))}")[
            h.b(".place")[place],
            h.span[h.b[h.bdi[name_of(leader.user)]], h.small[_games_text(leader.games)]],
            h.b[rating_text(leader.rating, provisional=leader.provisional)],
        ]
        for place, leader in enumerate(leaders, 1)
    ]
    return [
        h.h1[_("Leaderboard")],
        choice(
            _("Kind of game"),
            PACE,
            {Pace.LIVE: _("Live"), Pace.CORRESPONDENCE: _("Correspondence")},
            pace,
        ),
        card(None, rows or h.p(".muted")[_("Nobody has played a rated game yet.")]),
        h.p(".muted")[_("A question mark means that a rating is still provisional.")]
        if rows
        else None,
    ]
