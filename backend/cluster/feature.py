"""What a feature gives the server. `backend.app` lists them all."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

if TYPE_CHECKING:
    from litestar import Router
    from msgspec import Struct
    from piccolo.columns import Column
    from piccolo.custom_types import Combinable

    from backend.cluster.node import Node, Write
    from backend.database.rows import Row

H = TypeVar("H")

Job: TypeAlias = Callable[["Node"], Awaitable[None]]
# Each job with the seconds between its runs. Every node runs them all, so each decides what to do
# inside its transaction.
Jobs: TypeAlias = Mapping[Job, float]
# Given a table's `socket` and `node` columns, the condition for rows whose socket is gone.
LostSockets: TypeAlias = Callable[["Column", "Column"], "Combinable"]


@dataclass(frozen=True)
class On(Generic[H]):
    """A subscription: `Write.emit` calls `listener` with each hook of this type."""

    hook: type[H]
    listener: Callable[[Write, H], Awaitable[None]]


@dataclass(frozen=True)
class Chore:
    """Work for `backlog.add`. `do` is given a person and up to `at_once` items, in one write.

    Its name and its items are stored, so a later release must still understand them.
    """

    name: str
    do: Callable[[Write, str, Sequence[str]], Awaitable[None]]
    at_once: int = 1


@dataclass(frozen=True)
class PersonalData:
    """A feature's tables that name a person, and how it hands their rows over and deletes them.

    `export` gives fields of `wire.export.Export`. Once `erase` has run, and what it adds to the
    backlog, no row of an `erased` table names the person. An `anonymised` table may keep their id,
    which no longer has a name.
    """

    exported: Sequence[type[Row]] = ()
    erased: Sequence[type[Row]] = ()
    export: Callable[[str], Awaitable[dict[str, Any]]] | None = None
    erase: Callable[[Write, str], Awaitable[None]] | None = None
    anonymised: Sequence[type[Row]] = ()


@dataclass(frozen=True)
class Feature:
    routers: Sequence[Router] = ()
    subscriptions: Sequence[On[Any]] = ()
    personal_data: PersonalData = PersonalData()
    jobs: Jobs = field(default_factory=dict)
    chores: Sequence[Chore] = ()
    # Runs while the node does, and gives jobs that need state. It is told the site's folder.
    service: Callable[[Node, Path], AbstractAsyncContextManager[Jobs]] | None = None
    # The types that it broadcasts. Each needs a tag of its own, since they cross nodes as JSON.
    bus_messages: Sequence[type[Struct]] = ()
    # Deletes the rows of sockets whose node died, or could not delete them when they closed.
    forget_sockets: Callable[[Node, LostSockets], Awaitable[None]] | None = None


class Features:
    """In order, from the lowest layer up. Listeners run, and data is erased, in that order."""

    def __init__(self, features: Iterable[Feature] = ()) -> None:
        self.all = tuple(features)
        self.chores = {chore.name: chore for feature in self.all for chore in feature.chores}
        self.listeners: dict[type, list[Callable[[Write, Any], Awaitable[None]]]] = defaultdict(
            list
        )
        for feature in self.all:
            for subscription in feature.subscriptions:
                self.listeners[subscription.hook].append(subscription.listener)
