"""An HTTP request, with who makes it."""

from typing import Any

from litestar import Request
from litestar.datastructures import State
from litestar.exceptions import InternalServerException

from backend.accounts.people import holder_of
from backend.decoding import decode
from backend.node import Node
from backend.rate_limits import Limit, address_of
from backend.refusals import RefusedError, require
from backend.wire.accounts import Me
from backend.wire.errors import ErrorCode


class Call(Request[None, None, State]):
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

    async def me(self, limit: Limit | None = None) -> Me:
        """The caller, who must have a token. The call counts against their `limit`."""
        me = await holder_of(self.token)
        if me.guest:
            self.node.guests_seen.add(me.id)
        if limit:
            await self.node.limits.spend(limit, me.id)
        return me

    async def anyone(self) -> Me | None:
        return await self.me() if self.token else None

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
        return decode(
            await self.body(), self.route_handler.parsed_fn_signature.parameters["data"].annotation
        )
