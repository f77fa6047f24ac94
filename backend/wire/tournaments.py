"""Tournaments."""

from msgspec import Struct


class TournamentData(Struct, frozen=True):
    """A person's part of an export."""
