"""How many sockets a node holds for a person, and for those with no token.

A new socket is never the one to go, so nobody can take up the places of others and keep them.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

from backend.cluster.node import Node
from backend.cluster.rate_limits import Cap, site_of

# Sockets on running games have a cap of their own, this many times `Cap.PERSON_SOCKETS`.
GAMES = 2
# Home, the lobby, friends, and a room.
ONE_TAB = 4
_NODE = "node"

# Those of the rooms in which the person is playing now.
RunningGames = Callable[[str, Collection[str]], Awaitable[set[str]]]


@dataclass(eq=False, slots=True)
class Place:
    """One socket's. `lost` is done once it must close. `used_at` leaves pings out."""

    room: str | None
    lost: asyncio.Future[None]
    used_at: float
    holders: tuple[str, ...] = ()


class OpenSockets:
    def __init__(self, node: Node) -> None:
        self._limits = node.limits
        self._held: dict[str, OrderedDict[Place, None]] = {}

    def add_visitor(self, place: Place, address: str) -> None:
        """Every socket is a visitor's until it has shown a token."""
        if not self._limits.enabled:
            return
        site = f"address:{site_of(address)}"
        self._hold(place, site, _NODE)
        for holder, cap in ((site, Cap.ADDRESS_SOCKETS), (_NODE, Cap.NODE_SOCKETS)):
            if len(self._held[holder]) > self._limits.caps[cap]:
                self._drop(next(iter(self._held[holder])))

    async def give_to(
        self, place: Place, person: str, address: str, running_games: RunningGames
    ) -> None:
        if not self._limits.enabled or place.lost.done():
            return
        self.remove(place)
        caps, crowd = self._limits.caps, f"people:{site_of(address)}"
        self._hold(place, person, crowd)
        most = caps[Cap.PERSON_SOCKETS]
        most_games = GAMES * most
        # Or each guest that someone makes would bring a full set.
        if len(self._held[crowd]) > caps[Cap.CROWD_SOCKETS]:
            most = min(most, ONE_TAB)
        if len(self._held[person]) <= most:
            return
        games = await running_games(person, {each.room for each in self._held[person] if each.room})
        playing: dict[str | None, Place] = {}
        others = []
        for each in sorted(self._held.get(person, ()), key=lambda each: -each.used_at):
            if each.room in games and each.room not in playing:
                playing[each.room] = each
            else:
                others.append(each)
        for each in others[most:] + list(playing.values())[most_games:]:
            self._drop(each)

    def remove(self, place: Place) -> None:
        for holder in place.holders:
            del self._held[holder][place]
            if not self._held[holder]:
                del self._held[holder]
        place.holders = ()

    def _hold(self, place: Place, *holders: str) -> None:
        place.holders = holders
        for holder in holders:
            self._held.setdefault(holder, OrderedDict())[place] = None

    def _drop(self, place: Place) -> None:
        self.remove(place)
        place.lost.set_result(None)
