"""Moments and lengths of time, in words."""

from datetime import date, datetime

from web.py.i18n.formats import day_text, weekday_names
from web.py.i18n.language import _, ngettext

HOUR, DAY = 3600, 86_400
_WEEK_DAYS = 7


def when_text(time: float, now: float) -> str:
    """In the reader's own zone."""
    moment = datetime.fromtimestamp(time)
    days = (moment.date() - date.fromtimestamp(now)).days
    if days == 0:
        day = _("Today")
    elif 0 < days < _WEEK_DAYS:
        day = weekday_names()[moment.weekday()]
    else:
        day = day_text(moment.date())
    return f"{day} {moment.hour:02}:{moment.minute:02}"


def end_text(time: float, now: float) -> str:
    """To follow "until", where the word for today would only be in the way."""
    moment = datetime.fromtimestamp(time)
    if moment.date() == date.fromtimestamp(now):
        return f"{moment.hour:02}:{moment.minute:02}"
    return when_text(time, now)


def length_text(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    if not hours:
        return _("{minutes} min").format(minutes=minutes)
    if minutes:
        return _("{hours} h {minutes} min").format(hours=hours, minutes=minutes)
    if hours % 24:
        return ngettext("{n} hour", "{n} hours", hours).format(n=hours)
    return ngettext("{n} day", "{n} days", hours // 24).format(n=hours // 24)
