"""The twelve opponents from weakest to strongest, and how the player has done against each."""

import htpy as h

from engine.ladder import RATINGS
from web.py.i18n.language import _
from web.py.play.actions import NEXT_LEVEL
from web.py.play.characters import character_name, face, level_name, playing_style
from web.py.play.learner import Learner
from web.py.play.local_game import LEVEL_NUMBERS
from web.py.play.records import Tally
from web.py.ui.controls import choice, icon
from web.py.ui.icons import Icon


def ladder(chosen: int, tally: Tally, learner: Learner) -> h.Node:
    rungs = {level: _rung(level, tally, learner) for level in LEVEL_NUMBERS}
    return choice(_("Computer"), NEXT_LEVEL, rungs, chosen)


def _beaten(level: int, tally: Tally, learner: Learner) -> tuple[str, str] | None:
    """Of a win on another device, only the tally is known."""
    if not tally.score(level).wins:
        return None
    if level in learner.beaten_alone:
        return "alone", _("Beaten without help")
    if level in learner.beaten_with_help:
        return "helped", _("Beaten with help")
    return "yes", _("Beaten")


def _medal(how: str, label: str | None = None) -> h.Element:
    return h.span(".medal", data_beaten=how, role=label and "img", aria_label=label)[
        icon(Icon.STAR if how == "alone" else Icon.DONE)
    ]


def _rung(level: int, tally: Tally, learner: Learner) -> h.Node:
    beaten = _beaten(level, tally, learner)
    return [
        h.span(".level")[level],
        face(level),
        h.b[character_name(level)],
        beaten and _medal(*beaten),
    ]


def portrait(level: int, tally: Tally, learner: Learner) -> h.Element:
    score, beaten = tally.score(level), _beaten(level, tally, learner)
    results = _("Won {wins} · Drawn {draws} · Lost {losses}")
    return h.div(".character")[
        face(level),
        h.div[
            h.p[
                h.b[character_name(level)],
                h.small[level_name(level)],
                beaten and h.small[_medal(beaten[0]), beaten[1]],
            ],
            h.p[playing_style(level)],
            h.p(".tallied")[
                h.b[_("Elo rating"), " ", RATINGS[level]],
                " ",
                h.span[results.format(wins=score.wins, draws=score.draws, losses=score.losses)],
            ],
        ],
    ]
