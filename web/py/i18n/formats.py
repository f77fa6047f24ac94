"""Numbers, dates and lists as the player's language writes them, always with Latin digits.

The constants are English. The build gives each language its own from CLDR, inside its catalogue,
because Chromium's `Intl` silently gives English for Lao, Khmer and Burmese.
"""

import re
from collections.abc import Iterable
from datetime import date

from web.py.i18n.language import convention, counted_convention

GROUP = ","
# After the first three. It is 2 in Hindi: 12,34,567.
GROUP_DIGITS = "3"
DECIMAL = "."
PERCENT = "{n}%"
LIST_SEPARATOR = ", "
DATE = "{day} {month} {year}"
DATE_MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept|Oct|Nov|Dec"
MONTH = "{month} {year}"
MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
WEEKDAYS = "Mon|Tue|Wed|Thu|Fri|Sat|Sun"
AGO = {
    "day": ("{n} day ago", "{n} days ago"),
    "hour": ("{n} hour ago", "{n} hours ago"),
    "minute": ("{n} minute ago", "{n} minutes ago"),
}

_SECONDS = {"day": 86_400, "hour": 3600, "minute": 60}
_RECENT_SECONDS = 7 * _SECONDS["day"]


def number_text(number: float) -> str:
    """To two decimals at most. Not for a rating, which like a year is never grouped."""
    whole, _point, fraction = f"{number:.2f}".rstrip("0").partition(".")
    gaps = rf"(?<=\d)(?=(\d{{{convention(GROUP_DIGITS)}}})*\d{{3}}$)"
    whole = re.sub(gaps, convention(GROUP), whole)
    return f"{whole}{convention(DECIMAL)}{fraction}" if fraction else whole


def percent(share: float) -> str:
    return convention(PERCENT).format(n=round(100 * share))


def list_text(items: Iterable[object]) -> str:
    return convention(LIST_SEPARATOR).join(map(str, items))


def _calendar_text(day: date, pattern: str, months: str) -> str:
    month = convention(months).split("|")[day.month - 1]
    return convention(pattern).format(day=day.day, month=month, year=day.year)


def day_text(day: date) -> str:
    return _calendar_text(day, DATE, DATE_MONTHS)


def month_text(day: date) -> str:
    return _calendar_text(day, MONTH, MONTHS)


def date_text(time: float) -> str:
    return day_text(date.fromtimestamp(time))


def weekday_names() -> list[str]:
    """From Monday."""
    return convention(WEEKDAYS).split("|")


def ago_text(time: float, now: float) -> str:
    """How long ago it was, or after a week its date."""
    if now - time >= _RECENT_SECONDS:
        return date_text(time)
    age = max(now - time, _SECONDS["minute"])
    unit = next(unit for unit, seconds in _SECONDS.items() if age >= seconds)
    count = int(age // _SECONDS[unit])
    return counted_convention(*AGO[unit], count).format(n=count)
