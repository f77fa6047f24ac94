"""What the player has chosen about the look and the feel."""

from typing import Literal

from msgspec import Struct

# A finger covers about this many CSS pixels, and misses smaller points.
_FINGER = 30


class Settings(Struct, frozen=True):
    language: str | None = None
    """None follows the browser."""
    theme: Literal["auto", "light", "dark"] = "auto"
    sound: Literal["on", "off"] = "on"
    motion: Literal["on", "off"] = "on"
    confirm: Literal["auto", "always", "never"] = "auto"
    relay: Literal["on", "off"] = "off"
    """Whether voice goes only through the relay, which hides the player's address."""

    def needs_second_tap(self, *, touch: bool, point_pixels: float) -> bool:
        if self.confirm == "auto":
            return touch and point_pixels < _FINGER
        return self.confirm == "always"
