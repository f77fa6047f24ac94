"""Versioned values in the browser's storage, which may be damaged, full or blocked."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from typing import Generic, Protocol, TypeVar

import msgspec

T = TypeVar("T")
_VERSION = 1
# In the browser, deep nesting is no RecursionError: it overflows the stack and ends Python.
_DEEPEST = 200
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]|\\.)*+"?|[^][{}"])++', re.DOTALL)


class Storage(Protocol):
    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None: ...


class _Stamp(msgspec.Struct):
    version: int


def _is_too_deep(text: str) -> bool:
    if text.count("[") + text.count("{") <= _DEEPEST:
        return False
    steps = (1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
    return max(accumulate(steps), default=0) > _DEEPEST


class Saved(Generic[T]):
    """One value under one key, as a JSON object with a `version`. `kind()` is the blank value."""

    def __init__(
        self, storage: Storage, key: str, kind: type[T], check: Callable[[T], object] = bool
    ) -> None:
        """`check` raises `ValueError` for a value that has the right types and is still wrong."""
        self._storage, self._key, self._kind, self._check = storage, key, kind, check

    def load(self) -> T:
        text = self._storage.get(self._key)
        if text is None:
            return self._kind()
        with suppress(msgspec.DecodeError, ValueError):
            if (
                not _is_too_deep(text)
                and msgspec.json.decode(text, type=_Stamp).version == _VERSION
            ):
                value = msgspec.json.decode(text, type=self._kind)
                self._check(value)
                return value
        # It is damaged, or from a later release. The next save must not destroy it.
        self._storage.set(f"{self._key}.unreadable", text)
        return self._kind()

    def save(self, value: T) -> None:
        fields = {"version": _VERSION} | msgspec.to_builtins(value)
        self._storage.set(self._key, msgspec.json.encode(fields).decode())
