"""When the daily puzzle is announced, in a person's own time zone. Pure."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

_ANNOUNCED = time(8)
_NOON = time(12)


def day_at(now: float, zone: str) -> date:
    return datetime.fromtimestamp(now, ZoneInfo(zone)).date()


def is_morning(now: float, zone: str) -> bool:
    return _ANNOUNCED <= datetime.fromtimestamp(now, ZoneInfo(zone)).time() < _NOON


def next_announcement(now: float, zone: str) -> float:
    today = _at(_ANNOUNCED, day_at(now, zone), zone)
    return today if today > now else _at(_ANNOUNCED, _tomorrow(now, zone), zone)


def next_midnight(now: float, zone: str) -> float:
    return _at(time(0), _tomorrow(now, zone), zone)


def _tomorrow(now: float, zone: str) -> date:
    return day_at(now, zone) + timedelta(days=1)


def _at(hour: time, day: date, zone: str) -> float:
    return datetime.combine(day, hour, ZoneInfo(zone)).timestamp()
