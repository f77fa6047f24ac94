"""When a person would rather not be disturbed."""

from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from backend.wire.notices import MINUTES_A_DAY, QuietHours

# ZoneInfo takes a name for a path, and fails in many ways on one that is no zone's.
_zones = cache(available_timezones)


def is_zone(name: str | None) -> bool:
    return name in _zones()


def is_valid(quiet: QuietHours) -> bool:
    in_day = 0 <= quiet.start < MINUTES_A_DAY and 0 <= quiet.end < MINUTES_A_DAY
    return in_day and quiet.start != quiet.end and is_zone(quiet.zone)


def end_of(quiet: QuietHours, now: float) -> float | None:
    """When the quiet hours end, if `now` is in them."""
    local = datetime.fromtimestamp(now, ZoneInfo(quiet.zone))
    minute = 60 * local.hour + local.minute
    if (minute - quiet.start) % MINUTES_A_DAY >= (quiet.end - quiet.start) % MINUTES_A_DAY:
        return None
    # Adding to a local time goes by the clock on the wall, so it allows for summer time.
    wait = timedelta(minutes=(quiet.end - minute) % MINUTES_A_DAY)
    end = local.replace(second=0, microsecond=0) + wait
    # On the night that clocks go back, a time comes twice.
    return end.timestamp() if end.timestamp() > now else end.replace(fold=1).timestamp()
