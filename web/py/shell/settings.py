"""What the player has chosen about the look and the feel."""

from typing import Literal

from msgspec import Struct

ColourScheme = Literal["auto", "light", "dark"]
OnOff = Literal["on", "off"]
SecondTap = Literal["auto", "always", "never"]

# A finger covers about this many CSS pixels, and misses smaller points.
_FINGER = 30


class UserSettings(Struct, frozen=True):
    language: str | None = None
    """None follows the browser."""
    theme: ColourScheme = "auto"
    sound: OnOff = "on"
    motion: OnOff = "on"
    confirm: SecondTap = "auto"
    relay: OnOff = "off"
    """Whether voice goes only through the relay, which hides the player's address."""

    def needs_second_tap(self, *, touch: bool, point_pixels: float) -> bool:
        if self.confirm == "auto":
            return touch and point_pixels < _FINGER
        return self.confirm == "always"
