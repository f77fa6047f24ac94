"""A room's call. These messages share the room's socket, and are not numbered."""

from msgspec import Struct

from backend.wire.accounts import Person

PEER_ID_MAX = 40
# With the two players, that makes a call of four.
ADMITTED_MAX = 2
# The seconds for which a member stays in the call with no socket.
GRACE = 30.0


class JoinCall(Struct, frozen=True, tag="join_call"):
    """Always answered with a `call`. `listening` is for someone with no microphone.

    The client makes up `peer` when the player joins, and sends this again with the same one on a
    new socket, to mute or unmute, and to get fresh `ice_servers`.
    """

    peer: str
    muted: bool = False
    listening: bool = False


class LeaveCall(Struct, frozen=True, tag="leave_call"):
    """Ends the membership with that `peer`, or else withdraws a spectator's request."""

    peer: str | None = None


class AskToCall(Struct, frozen=True, tag="ask_to_call"):
    """A spectator asks to be admitted."""


class Admit(Struct, frozen=True, tag="admit"):
    """A player lets a spectator join. False turns down their request, or ends their call."""

    user: str
    admitted: bool = True


class Signal(Struct, frozen=True, tag="signal"):
    """`peer` is the other member: the receiver when sending, and the sender when receiving."""

    peer: str
    data: str


class Member(Struct, frozen=True):
    """One who is `away` has lost their socket. Their audio may go on, but signals to them drop."""

    user: Person
    peer: str
    muted: bool
    listening: bool
    away: bool


class IceServer(Struct, frozen=True):
    """As `RTCPeerConnection` takes it."""

    urls: tuple[str, ...]
    username: str
    credential: str


class CallState(Struct, frozen=True, tag="call"):
    """`members` are in order of joining. Only a member's own socket gets `ice_servers`."""

    members: tuple[Member, ...] = ()
    admitted: tuple[Person, ...] = ()
    asking: tuple[Person, ...] = ()
    may_join: bool = False
    may_ask: bool = False
    ice_servers: tuple[IceServer, ...] = ()


ToCall = JoinCall | LeaveCall | AskToCall | Admit | Signal
FromCall = CallState | Signal
