"""What rooms put on the bus, beside their numbered events."""

from msgspec import Struct

from backend.cluster.bus import Bus

_PREFIX = "room:"


class Reached(Struct, frozen=True, tag="reached"):
    """The room has got to this event, whether or not the event itself has come."""

    seq: int


def room_topic(room: str) -> str:
    return _PREFIX + room


def watched_rooms(bus: Bus) -> list[str]:
    """Those that this node has a socket on."""
    return [topic.removeprefix(_PREFIX) for topic in bus.topics() if topic.startswith(_PREFIX)]
