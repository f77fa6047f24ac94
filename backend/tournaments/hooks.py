"""Announced inside the transaction to the features that subscribe."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TournamentTakenDown:
    """`note` is the moderator's reason."""

    name: str
    organiser: str | None
    moderator: str
    note: str
