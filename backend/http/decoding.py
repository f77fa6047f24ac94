"""The one way in for JSON from outside."""

import re
from functools import cache
from typing import Any

import msgspec

from backend.errors import RefusedError, require
from backend.wire.errors import ErrorCode
from backend.wire.sockets import MESSAGE_BYTES

NESTING_MAX = 8
# One object of short numbers and plain words, as moves and pings are. It needs no closer look.
_FLAT = re.compile(rb'\{(?:"\w+":(?:"[\w-]*"|true|false|\d{1,9}(?:\.\d{1,20})?),?)+\}')


def decode(raw: bytes, shape: Any) -> Any:
    """`shape` is a wire type, or a union of them."""
    require(len(raw) <= MESSAGE_BYTES, ErrorCode.TOO_LARGE)
    try:
        if not _FLAT.fullmatch(raw):
            require(_is_plain(msgspec.json.decode(raw), NESTING_MAX), ErrorCode.MALFORMED)
        return _decoder(shape).decode(raw)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise RefusedError(ErrorCode.MALFORMED) from None


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


def _is_plain(value: object, depth: int) -> bool:
    """Shallow, and free of NUL, which PostgreSQL cannot store."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return depth > 0 and all(_is_plain(item, depth - 1) for item in value)
    return not (isinstance(value, str) and "\0" in value)
