"""Following people, and finding them by name."""

from typing import TypeAlias

from msgspec import Struct, field

from backend.wire.accounts import NAME_MAX, Person
from backend.wire.sockets import Error, Hello, Ping, Pong

FOLLOWING_MAX = 200
FOUND_MAX = 20
# A keyboard may send each accent as a character of its own.
QUERY_MAX = 4 * NAME_MAX


class Friend(Struct, frozen=True):
    """Someone whom I follow. `room` has the live game that they are `playing`, if I may watch."""

    user: Person
    online: bool = False
    room: str | None = None
    playing: bool = False


def by_presence(friend: Friend) -> tuple[bool, bool, str]:
    """A sort key: those who are free to play come first, and then those who are playing."""
    return (
        not (friend.online or friend.playing),
        friend.playing,
        (friend.user.name or "").casefold(),
    )


class Privacy(Struct, frozen=True):
    """With `limit_challenges`, only those whom the person follows may challenge them."""

    hide_presence: bool = False
    limit_challenges: bool = False


class Friends(Struct, frozen=True, tag="friends"):
    friends: tuple[Friend, ...]


class FriendChanged(Struct, frozen=True, tag="friend"):
    friend: Friend


ToFriends: TypeAlias = Hello | Ping
FromFriends: TypeAlias = Friends | FriendChanged | Pong | Error


class FriendsData(Struct, frozen=True):
    """A person's part of an export."""

    following: tuple[Person, ...] = ()
    privacy: Privacy = field(default_factory=Privacy)
