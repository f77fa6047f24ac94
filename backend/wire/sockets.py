"""The messages that both sockets have."""

from msgspec import Struct

from backend.wire.errors import ErrorCode

# The most for a socket message or a request's body.
MESSAGE_BYTES = 8192
# The close code after an error that connecting again would only repeat.
CLOSE_REFUSED = 4000
# The close code of a socket that made way for a newer one. Connect again once it is needed.
CLOSE_DISPLACED = 4001


class Hello(Struct, frozen=True, tag="hello", omit_defaults=True):
    """`since` is the `seq` of a room's state that was got with this same token.

    A page that connects to a room while hidden says so with `visible`, as it would with `look`.
    On `/ws/me`, a client that asks for `changes` is sent its whole home only once.
    On `/ws/me`, `announcements` asks for the messages `announcement` and `sanctioned`.
    """

    token: str | None = None
    since: int | None = None
    visible: bool = True
    changes: bool = False
    announcements: bool = False


class Ping(Struct, frozen=True, tag="ping"):
    pass


class Pong(Struct, frozen=True, tag="pong"):
    now: float


class Error(Struct, frozen=True, tag="error", omit_defaults=True):
    """`about` is the type of the message refused, and `id` that of a chat message."""

    error: ErrorCode
    about: str | None = None
    id: str | None = None
