"""Following people."""

from msgspec import Struct


class FriendsData(Struct, frozen=True):
    """A person's part of an export."""
