"""Who may do what in a room. The page shows these rights, and the server holds to them."""

from enum import Enum

from msgspec import Struct

from backend.wire.chat import Readers
from backend.wire.clocks import Pace
from backend.wire.rooms import Action, Offer, Room, Status
from engine.openings.rule import Opening
from engine.openings.swap2 import Step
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
    role = Role.HOST if is_host(room, user) else Role.PLAYER if seat else Role.SPECTATOR
    waiting = room.status is Status.WAITING
    invited = room.invited is not None and room.invited.id == user
    if side:
        actions = _actions(room, side)
    else:
        actions = {Action.CLOSE: 0.0} if waiting and (seat or invited) else {}
    join = waiting and not seat and (invited or not room.invited)
    if room.settings.opening is not Opening.FREE and (seat or join):
        # A page from before there were openings cannot decode this action. So it asks to be
        # reloaded, and never offers a seat in a game that it could not follow.
        actions[Action.JOIN] = 0.0
    return Rights(
        role,
        side,
        join=join,
        move=room.status is Status.PLAYING and side is room.actor and not room.offered,
        chat=user is not None and room.status is not Status.CLOSED and room.chat_open,
        actions=actions,
    )


def is_host(room: Room, user: str | None) -> bool:
    """A tournament's room has no host."""
    return room.host.id == user and not room.tournament


def both_have_played(room: Room) -> bool:
    """From then on clocks run and the game counts. In Swap2, it is once a side has been taken."""
    if room.settings.opening is Opening.SWAP2:
        return room.step is Step.PLAY
    return len(room.moves) >= room.dealt + OPENING_PLIES


def readers_of(room: Room, author: str | None) -> Readers:
    """Who would read a message that `author` sent now."""
    if room.seat_of(author):
        return Readers.EVERYONE if room.settings.shared_chat else Readers.PLAYERS
    rated_game = room.settings.rated and room.status is Status.PLAYING
    return Readers.SPECTATORS if rated_game else Readers.EVERYONE


def _actions(room: Room, side: Side) -> dict[Action, float]:
    playing = room.status is Status.PLAYING
    under_way = playing and both_have_played(room)
    opponent = room.seat_on(side.other)
    since_opening = len(room.moves) - room.opening_stones
    has_moved = since_opening >= (2 if room.turn is side else 1)
    may_take_back = not (room.settings.rated or room.tournament)
    asked_back = Offer(Action.TAKEBACK, side.other) in room.offers
    possible = {
        Action.RESIGN: playing,
        Action.ABORT: playing and not under_way and not room.tournament,
        Action.DRAW: under_way,
        Action.TAKEBACK: playing and may_take_back and (has_moved or asked_back),
        Action.REMATCH: not (playing or room.tournament) and opponent.user.name is not None,
        Action.DECLINE: bool(room.offers),
    } | {Action(choice.value): playing and side is room.actor for choice in room.offered}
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
