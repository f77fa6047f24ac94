"""What the question mark after a rating means, and how to be rid of it."""

import htpy as h

from backend.wire import elo
from backend.wire.profiles import Career
from web.py.i18n.formats import number_text
from web.py.i18n.language import _
from web.py.online.actions import RATING_HELP
from web.py.shell.app import App
from web.py.ui.layout import Dialog


class RatingHelp:
    def __init__(self, app: App) -> None:
        self._app = app
        app.dispatcher.add(self)

    @RATING_HELP.handler
    def do_rating_help(self) -> None:
        self._app.overlays.open_dialog(_help)


def provisional_note() -> h.Element:
    """Its button needs the `RatingHelp`."""
    return h.div(".provisional")[
        h.p(".muted")[_("A question mark means that a rating is still provisional.")],
        h.button(".link", RATING_HELP.attributes)[_("How to get an established rating")],
    ]


def progress(career: Career) -> h.Element:
    goals = (
        (_("Rated games: {done} of {needed}"), career.games, elo.PROVISIONAL_GAMES),
        (_("Experienced opponents: {done} of {needed}"), career.opponents, elo.OPPONENTS_NEEDED),
    )
    return h.div(".establishing")[
        [
            h.label[
                text.format(done=number_text(min(done, needed)), needed=number_text(needed)),
                h.progress(value=min(done, needed), max=needed),
            ]
            for text, done, needed in goals
        ]
    ]


def _help() -> Dialog:
    steps = (
        _("Play {games} rated games. You do not have to win them."),
        _("Play {opponents} different experienced players. Up to {a_day} of them count each day."),
    )
    notes = (
        _("Experienced players began {days} days ago or more, and have played {people} people."),
        _("A game needs {moves} moves or more for your opponent to count."),
        _("Established players come first on the leaderboard."),
        _("Above {rating}, only games against experienced players change your rating."),
        _("Above {rating}, your rating can go up by {rise} points a day at most."),
    )
    numbers = {
        "games": elo.PROVISIONAL_GAMES,
        "opponents": elo.OPPONENTS_NEEDED,
        "a_day": elo.OPPONENTS_A_DAY,
        "days": elo.RECORD_DAYS,
        "people": elo.RECORD_OPPONENTS,
        "moves": elo.FULL_GAME,
        "rating": elo.GUARDED_FROM,
        "rise": elo.DAILY_RISE,
    }
    return Dialog(
        _("How to get an established rating"),
        h.div(".stack.rating-help")[
            h.ol[[h.li[step.format(**numbers)] for step in steps]],
            [h.p(".muted")[note.format(**numbers)] for note in notes],
        ],
    )
