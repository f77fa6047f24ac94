"""Announced inside the transaction to the features that subscribe."""

from dataclasses import dataclass

from backend.wire.moderation import Distance


@dataclass(frozen=True)
class RelationChanged:
    """`person` now mutes or blocks `other`, or with None does neither."""

    person: str
    other: str
    distance: Distance | None


@dataclass(frozen=True)
class StrangersChanged:
    """`person` now takes chat and voice from other people than before."""

    person: str
