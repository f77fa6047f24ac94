"""Offers that are turned down, withdrawn or overtaken. Pure."""

from collections.abc import Collection

from backend.rooms.record import Record
from backend.wire.rooms import Action, Cooldown, Offer, Status
from engine.rules import Side

# Three moves each. A finished game has no moves to count, so a rematch waits for seconds.
COOLDOWN_PLIES = 6
REMATCH_COOLDOWN = 60.0


def dropped(record: Record, offers: Collection[Offer], now: float) -> Record:
    """Their makers must wait to make them again, so that offers cannot be used to pester."""
    room = record.room

    def cooldown(offer: Offer) -> Cooldown:
        if offer.action is Action.REMATCH:
            return Cooldown(offer, until=now + REMATCH_COOLDOWN)
        return Cooldown(offer, ply=len(room.moves) + COOLDOWN_PLIES)

    others = (earlier for earlier in room.cooldowns if earlier.offer not in offers)
    return record.changed(
        offers=tuple(offer for offer in room.offers if offer not in offers),
        cooldowns=(*others, *map(cooldown, offers)),
    )


def after_move(record: Record, mover: Side, now: float) -> Record:
    """A move turns down the opponent's offers. Of the mover's own, only a draw stands."""
    if not (offers := record.room.offers):
        return record
    record = dropped(record, [offer for offer in offers if offer.by is not mover], now)
    return record.changed(offers=tuple(one for one in offers if one == Offer(Action.DRAW, mover)))


def barring_rematch(record: Record, gone: str) -> Record:
    """The opponent of someone who is banned is not invited to offer one."""
    room, seat = record.room, record.room.seat_of(gone)
    if not (room.status is Status.FINISHED and seat and seat.side):
        return record
    # A finished game never reaches that ply.
    bar = Cooldown(Offer(Action.REMATCH, seat.side.other), ply=len(room.moves) + 1)
    return record.changed(offers=(), cooldowns=(bar,))


def without_rematch(record: Record, maker: Side | None) -> Record:
    """For a player who has left."""
    kept = (one for one in record.room.offers if (one.action, one.by) != (Action.REMATCH, maker))
    return record.changed(offers=tuple(kept))
