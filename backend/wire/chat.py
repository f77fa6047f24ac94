"""What is said in a room."""

from enum import Enum

from msgspec import Struct

from backend.wire.accounts import Person

CHAT_MAX = 500
CHAT_ID_MAX = 40
# How many of the latest messages a state holds.
CHAT_SHOWN = 100


class Phrase(Enum):
    HELLO = "hello"
    GOOD_LUCK = "good_luck"
    NICE_MOVE = "nice_move"
    OOPS = "oops"
    ONE_MOMENT = "one_moment"
    GOOD_GAME = "good_game"
    THANKS = "thanks"
    GOODBYE = "goodbye"


class Readers(Enum):
    """Settled when a message is sent, so that sharing the chat uncovers nothing said before."""

    PLAYERS = "players"
    SPECTATORS = "spectators"
    EVERYONE = "everyone"


class Say(Struct, frozen=True, tag="chat", omit_defaults=True):
    """Either `text` or `phrase`. With an `id` of the sender's making, it may be sent again."""

    text: str | None = None
    phrase: Phrase | None = None
    id: str | None = None


class Said(Struct, frozen=True, tag="chat"):
    seq: int
    at: float
    id: str
    author: Person
    by_player: bool
    readers: Readers
    text: str | None
    phrase: Phrase | None


class Strangers(Struct, frozen=True):
    """Whether a person takes chat and voice from people whom they do not follow."""

    allowed: bool
