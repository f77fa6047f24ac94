"""The log: a JSON object on each line of standard error, with no secret and no one's words."""

import logging
import sqlite3
import traceback
from collections import Counter
from datetime import UTC, datetime

import msgspec

from backend.cluster import metrics
from backend.settings import reason_for

# Of one kind in a minute, or an outage would fill the disk with its complaints.
REPEATS_MAX = 10


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    handler.addFilter(Repeats())
    # Libraries are heard only when they warn: httpx would name each push's endpoint.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("backend").setLevel(logging.INFO)
    logging.captureWarnings(capture=True)


class JsonLines(logging.Formatter):
    """An entry may add to its object with `extra={"fields": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            # asyncio goes on to quote the exception.
            "message": record.getMessage().partition("\n")[0],
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            entry |= _described(error)
        return msgspec.json.encode(entry).decode()


class Repeats(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._minute = 0.0
        self._counts: Counter[tuple[str, int]] = Counter()

    def filter(self, record: logging.LogRecord) -> bool:
        metrics.LOGGED.labels(record.levelname.lower()).inc()
        if record.created // 60 != self._minute:
            self._minute, self._counts = record.created // 60, Counter()
        kind = record.pathname, record.lineno
        self._counts[kind] += 1
        return self._counts[kind] <= REPEATS_MAX


def _described(error: BaseException) -> dict[str, object]:
    """Most exceptions quote the values that they met, so only their type and place are given."""
    frames = traceback.walk_tb(error.__traceback__)
    described: dict[str, object] = {
        "error": type(error).__name__,
        "stack": [f"{frame.f_globals.get('__name__')}:{line}" for frame, line in frames],
    }
    if isinstance(error, sqlite3.DatabaseError) or (isinstance(error, OSError) and error.errno):
        described["reason"] = reason_for(error)
    return described
