"""Announced inside the transaction to the features that subscribe."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PuzzleModerated:
    """A moderator has removed someone else's puzzle."""

    puzzle: str
