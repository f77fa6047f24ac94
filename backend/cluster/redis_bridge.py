"""Talks to the nodes of older releases during a rolling upgrade.

They share one channel, on which each sends a batch at least once a second and numbers its messages.
When none has been heard lately, nothing is sent there.
"""

import math
import time

import msgspec

from backend.cluster.bus import Stale

HEARD_FOR = 10
# The tags that they can decode. For any other, they are told to read the database.
_KNOWN = {
    "move",
    "chat",
    "update",
    "signal",
    "room_call",
    "paired",
    "progressed",
    "followed_changed",
}
_STALE = msgspec.json.encode(Stale())


class Batch(msgspec.Struct, frozen=True):
    """`total` counts all that the sender has had to send, these `items` included."""

    sender: str
    total: int
    items: list[tuple[str, msgspec.Raw]]
    # The same messages are on their topics' own channels.
    is_copy: bool = False


class _Tagged(msgspec.Struct):
    type: str


class Bridge:
    def __init__(self, sender: str, database: int) -> None:
        self.channel = f"caro:1:{database}".encode()
        self._sender = sender
        self._totals: dict[str, int] = {}
        self._heard_at = -math.inf

    def copy_of(self, messages: list[tuple[str, bytes]], total: int) -> bytes | None:
        """None if no older node is there to hear it."""
        if time.monotonic() - self._heard_at > HEARD_FOR:
            return None
        items = [(topic, msgspec.Raw(_as_known(body))) for topic, body in messages]
        return msgspec.json.encode(Batch(self._sender, total, items, is_copy=True))

    def read(self, data: bytes) -> tuple[list[tuple[str, bytes]], bool]:
        """An older node's messages, and whether some before them were lost."""
        batch = msgspec.json.decode(data, type=Batch)
        if batch.is_copy:
            return [], False
        self._heard_at = time.monotonic()
        has_gap = batch.total - len(batch.items) != self._totals.get(batch.sender, 0)
        self._totals[batch.sender] = batch.total
        return [(topic, bytes(raw)) for topic, raw in batch.items], has_gap


def _as_known(body: bytes) -> bytes:
    return body if msgspec.json.decode(body, type=_Tagged).type in _KNOWN else _STALE
