"""Which community puzzles are listed, as the address and the server both spell it."""

from __future__ import annotations

from typing import Annotated
from urllib.parse import parse_qsl, urlencode

import msgspec
from msgspec import Meta, Struct

from backend.wire.puzzles import LAST_PAGE, Order
from puzzles.puzzle import Theme


class PuzzleFilter(Struct, frozen=True, omit_defaults=True):
    order: Order = Order.NEW
    theme: Theme | None = None
    author: str | None = None
    page: Annotated[int, Meta(ge=1, le=LAST_PAGE)] = 1

    @classmethod
    def from_query(cls, query: str) -> PuzzleFilter:
        """A damaged address shows the newest."""
        try:
            return msgspec.convert(dict(parse_qsl(query)), cls, strict=False)
        except msgspec.ValidationError:
            return cls()

    @property
    def query(self) -> str:
        return urlencode(msgspec.to_builtins(self))

    @property
    def route(self) -> str:
        return f"community/{self.query}".removesuffix("/")
