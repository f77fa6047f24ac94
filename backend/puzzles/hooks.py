"""Announced inside the transaction to the features that subscribe."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PuzzleModerated:
    """A moderator has removed someone else's puzzle. `note` is their reason."""

    puzzle: str
    title: str
    author: str
    moderator: str
    note: str
