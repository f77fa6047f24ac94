"""Who may do what in a room. The page shows these rights, and the server holds to them."""

from enum import Enum

from msgspec import Struct

from backend.wire.chat import Readers
from backend.wire.clocks import Pace
from backend.wire.rooms import Action, Offer, Room, Status
from engine.rules import Side

CLAIM_AFTER = 60.0
# A game can be aborted until each side has moved.
OPENING_PLIES = 2


class Role(Enum):
    HOST = "host"
    PLAYER = "player"
    SPECTATOR = "spectator"


class Rights(Struct, frozen=True):
    """`actions` gives the time from which each is allowed: 0 for at once."""

    role: Role
    side: Side | None
    join: bool
    move: bool
    chat: bool
    actions: dict[Action, float]

    def allows(self, action: Action, now: float) -> bool:
        return action in self.actions and self.actions[action] <= now


def rights(room: Room, user: str | None) -> Rights:
    seat = room.seat_of(user)
    side = seat.side if seat else None
    role = Role.HOST if room.host.id == user else Role.PLAYER if seat else Role.SPECTATOR
    waiting = room.status is Status.WAITING
    invited = room.invited is not None and room.invited.id == user
    if side:
        actions = _actions(room, side)
    else:
        actions = {Action.CLOSE: 0.0} if waiting and (seat or invited) else {}
    return Rights(
        role,
        side,
        join=waiting and not seat and (invited or not room.invited),
        move=room.status is Status.PLAYING and side is room.turn,
        chat=user is not None and room.status is not Status.CLOSED,
        actions=actions,
    )


def readers_of(room: Room, author: str | None) -> Readers:
    """Who would read a message that `author` sent now."""
    if room.seat_of(author):
        return Readers.EVERYONE if room.settings.shared_chat else Readers.PLAYERS
    rated_game = room.settings.rated and room.status is Status.PLAYING
    return Readers.SPECTATORS if rated_game else Readers.EVERYONE


def _actions(room: Room, side: Side) -> dict[Action, float]:
    playing = room.status is Status.PLAYING
    under_way = playing and len(room.moves) >= OPENING_PLIES
    opponent = room.seat_on(side.other)
    has_moved = len(room.moves) > (0 if side is Side.X else 1)
    asked_back = Offer(Action.TAKEBACK, side.other) in room.offers
    possible = {
        Action.RESIGN: playing,
        Action.ABORT: playing and not under_way,
        Action.DRAW: under_way,
        Action.TAKEBACK: playing and not room.settings.rated and (has_moved or asked_back),
        Action.REMATCH: not playing and opponent.user.name is not None,
        Action.DECLINE: bool(room.offers),
    }
    actions = {
        action: 0.0
        for action, allowed in possible.items()
        if allowed and Offer(action, side) not in room.offers
    }
    for cooldown in room.cooldowns:
        action = cooldown.offer.action
        accepts = Offer(action, side.other) in room.offers
        if cooldown.offer.by is side and action in actions and not accepts:
            if len(room.moves) < cooldown.ply:
                del actions[action]
            else:
                actions[action] = cooldown.until
    if under_way and room.settings.pace is Pace.LIVE and opponent.away_since is not None:
        actions[Action.CLAIM] = opponent.away_since + CLAIM_AFTER
    return actions
