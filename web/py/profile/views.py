"""The markup of a profile and of the leaderboard."""

from collections.abc import Sequence

import htpy as h

from backend.wire.accounts import Person
from backend.wire.clocks import Pace
from backend.wire.profiles import FinishedGame, Leader, Profile, RatingPoint
from engine.rules import Side
from web.py.challenges.actions import CHALLENGE
from web.py.history.entries import Entry
from web.py.history.filters import Score
from web.py.history.list_views import game_rows, head_to_head
from web.py.i18n.formats import date_text, number_text
from web.py.i18n.language import _, ngettext
from web.py.moderation.person import follow_button
from web.py.online.avatars import avatar
from web.py.online.establishing import progress, provisional_note
from web.py.online.words import name_of, profile_route, rating_text
from web.py.profile.actions import ABOUT, OLDER, PACE
from web.py.ui.controls import button, card, choice, link_button

_FIRST_RATING = 1500


def _games_text(count: int) -> str:
    return ngettext("{n} rated game", "{n} rated games", count).format(n=number_text(count))


def profile_view(
    profile: Profile,
    games: Sequence[FinishedGame],
    with_me: Sequence[Entry],
    *,
    more: bool,
    own: bool,
    followed: bool = False,
    results: h.Node = None,
) -> h.Node:
    """`with_me` has the viewer's games against this person, newest first."""
    joined = _("Guest since {date}") if profile.guest else _("Member since {date}")
    rows = [Entry.of_online(g, Side.X if g.x.user.id == profile.id else Side.O) for g in games]
    against = link_button(_("Show these games"), f"history/{profile.id}")
    return [
        h.div(".nameplate")[
            avatar(Person(profile.id, profile.name, profile.avatar)),
            h.div[
                h.h1[h.bdi[profile.name]],
                h.p(".muted")[joined.format(date=date_text(profile.joined_at))],
            ],
        ],
        not own
        and h.div(".buttons")[
            button(_("Challenge"), CHALLENGE(profile.name), primary=True),
            follow_button(profile.id, followed=followed),
            button(_("Mute, block or report"), ABOUT),
        ],
        head_to_head(with_me[0], Score.of(with_me), against) if with_me else None,
        not profile.guest and _career(profile, Pace.LIVE, own=own),
        profile.careers[Pace.CORRESPONDENCE].games > 0
        and _career(profile, Pace.CORRESPONDENCE, own=own),
        not profile.guest and _puzzles(profile),
        results,
        card(
            _("Games"),
            game_rows(rows) if rows else h.p(".muted")[_("No games yet.")],
            more and button(_("Show older games"), OLDER),
            own and link_button(_("All my games"), "history"),
        ),
    ]


def _career(profile: Profile, pace: Pace, *, own: bool) -> h.Element:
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
        career.provisional and [own and progress(career), provisional_note()],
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


def leaderboard_view(leaders: Sequence[Leader], pace: Pace) -> h.Node:
    rows: dict[bool, list[h.Element]] = {False: [], True: []}
    for place, leader in enumerate(leaders, 1):
        rows[leader.provisional].append(_leader(place, leader))
    established, provisional = rows.values()
    return [
        h.h1[_("Leaderboard")],
        choice(
            _("Kind of game"),
            PACE,
            {Pace.LIVE: _("Live"), Pace.CORRESPONDENCE: _("Correspondence")},
            pace,
        ),
        card(_("Established players"), established) if established else None,
        card(_("Provisional"), provisional_note(), provisional) if provisional else None,
        None if leaders else card(None, h.p(".muted")[_("Nobody has played a rated game yet.")]),
    ]


def _leader(place: int, leader: Leader) -> h.Element:
    return h.a(".row", href=f"#/{profile_route(name_of(leader.user))}")[
        h.b(".place")[place],
        avatar(leader.user),
        h.span[h.b[h.bdi[name_of(leader.user)]], h.small[_games_text(leader.games)]],
        h.b[rating_text(leader.rating, provisional=leader.provisional)],
    ]
