"""An HTTP request, with who makes it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any, Protocol, get_type_hints

from litestar import Request
from litestar.datastructures import State
from litestar.exceptions import InternalServerException

from backend.cluster.node import Node
from backend.cluster.rate_limits import Limit
from backend.errors import RefusedError, require
from backend.http.addresses import address_of
from backend.http.decoding import decode
from backend.wire.accounts import Me
from backend.wire.errors import ErrorCode

# A route's `opt`, to keep it out of `Limit.REQUESTS`, which others at an address can partly use up.
COUNTED_APART = {"counted_apart": True}


class Authenticate(Protocol):
    """Finds whose token this is, or refuses. The application puts it in its state."""

    def __call__(self, node: Node, token: str, *, even_if_banned: bool = ...) -> Awaitable[Me]: ...


class ApiRequest(Request[None, None, State]):
    _caller: Me | None = None

    @property
    def node(self) -> Node:
        node: Node = self.app.state.node
        return node

    @property
    def address(self) -> str:
        return address_of(self.client)

    @property
    def token(self) -> str:
        scheme, _, token = self.headers.get("Authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    async def me(self, limit: Limit | None = None, *, even_if_banned: bool = False) -> Me:
        """The caller, who must have a token. The request counts against their `limit`.

        Each write of the request checks the token again, so none outlives a ban or a deletion.
        """
        authenticate: Authenticate = self.app.state.authenticate
        identify = partial(authenticate, self.node, self.token, even_if_banned=even_if_banned)
        me = self._caller or await identify()
        self.node.guard_writes(identify)
        if limit:
            await self.node.limits.spend_as(limit, me.id, self.address)
        return me

    async def anyone(self, limit: Limit | None = None) -> Me | None:
        """As `me`, but a caller with no token is counted as their address."""
        if self.token:
            return await self.me(limit)
        if limit:
            await self.count(limit)
        return None

    async def caller(self) -> Me | None:
        """For a route that takes a bad token as none."""
        if self.token and not self._caller:
            authenticate: Authenticate = self.app.state.authenticate
            with suppress(RefusedError):
                self._caller = await authenticate(self.node, self.token)
        return self._caller

    async def count(self, limit: Limit) -> None:
        """Against the `caller`, or else against their address."""
        caller = await self.caller()
        await self.node.limits.spend_as(limit, caller.id if caller else None, self.address)

    async def moderator(self) -> Me:
        me = await self.me()
        require(me.moderator, ErrorCode.MODERATOR_NEEDED)
        return me

    async def body(self) -> bytes:
        """Litestar takes a connection that is lost in mid-body for the server's own fault."""
        try:
            return await super().body()
        except InternalServerException:
            raise RefusedError(ErrorCode.MALFORMED) from None

    async def json(self) -> Any:
        """Litestar's own reading takes "1" for 1, and fails on deep nesting."""
        return decode(await self.body(), _body_type(self.route_handler.fn))


async def count_request(request: Request[Any, Any, Any]) -> None:
    """It runs before every route, so that none is left without a bound."""
    assert isinstance(request, ApiRequest)
    if request.node.limits.enabled and not COUNTED_APART.keys() & request.route_handler.opt.keys():
        # First, or a slow body would let the request outlive its token.
        if request.method != "GET":
            await request.body()
        await request.count(Limit.REQUESTS)


@cache
def _body_type(handler: Callable[..., Any]) -> Any:
    return get_type_hints(handler)["data"]
