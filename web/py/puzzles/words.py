"""Puzzles in words."""

from backend.wire.practice import RunKind
from puzzles.puzzle import Theme
from web.py.i18n.language import _, ngettext


def theme_name(theme: Theme) -> str:
    return {
        Theme.FIVE: _("Win in one"),
        Theme.OPEN_FOUR: _("Open four"),
        Theme.FOUR_FOUR: _("4–4 fork"),
        Theme.FOUR_THREE: _("4–3 fork"),
        Theme.THREE_THREE: _("3–3 fork"),
        Theme.FOURS: _("Continuous fours"),
        Theme.THREES: _("Continuous threes"),
        Theme.QUIET_MOVE: _("Quiet move"),
        Theme.COUNTER_FOUR: _("Counter-four"),
        Theme.DEAD_FIVE: _("Dead five"),
        Theme.OVERLINE: _("Overline"),
        Theme.EDGE: _("The edge"),
        Theme.FAR_END: _("The far end"),
        Theme.DEFENCE: _("Defence"),
    }[theme]


def goal_text(length: int) -> str:
    if not length:
        return _("Find the only defence")
    return ngettext("Win in {n} move", "Win in {n} moves", length).format(n=length)


def streak_text(days: int) -> str:
    return ngettext("Streak: {n} day", "Streak: {n} days", days).format(n=days)


def run_name(kind: RunKind) -> str:
    return _("Puzzle rush") if kind == "rush" else _("Puzzle streak")


def run_rules(kind: RunKind) -> str:
    if kind == "rush":
        return _("Solve as many as you can in three minutes. Three mistakes end the run.")
    return _("There is no clock, but one mistake ends the run. You may skip one puzzle.")


def best_text(best: int) -> str:
    return _("Your best: {n}").format(n=best)
