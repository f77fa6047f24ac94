"""The banner that announces maintenance."""

from msgspec import Struct

TEXT_MAX = 200
LENGTH_MAX = 7 * 24 * 3600
AHEAD_MAX = 90 * 24 * 3600


class Maintenance(Struct, frozen=True):
    """It is announced from when it is set until it is over."""

    starts_at: float
    seconds: int
    text: str = ""

    @property
    def ends_at(self) -> float:
        return self.starts_at + self.seconds


class Announcement(Struct, frozen=True, tag="announcement"):
    """`now` is the server's time, since a device's may be far out."""

    maintenance: Maintenance | None
    now: float
