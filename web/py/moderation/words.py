"""Offences and reported games, in words."""

from backend.wire.accounts import Person
from backend.wire.moderation import Offence
from engine.rules import Outcome, Side
from web.py.i18n.language import _
from web.py.online.words import isolated_name


def offence_text(offence: Offence) -> str:
    return {
        Offence.ABUSE: _("Abuse"),
        Offence.CHEATING: _("Cheating"),
        Offence.NAME: _("Offensive name"),
        Offence.SPAM: _("Spam"),
        Offence.OTHER: _("Other"),
    }[offence]


def offence_options() -> dict[Offence, str]:
    return {offence: offence_text(offence) for offence in Offence}


def winner_text(result: Outcome, x: Person, o: Person) -> str:
    if not result.winner:
        return _("Draw")
    return _("{name} wins").format(name=isolated_name(x if result.winner is Side.X else o))
