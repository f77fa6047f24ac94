"""The rules by which a game may start."""

from enum import Enum


class Opening(Enum):
    FREE = "free"
    BALANCED = "balanced"
    SWAP2 = "swap2"
