"""The pictures that a node has drawn lately, by what they show."""

import asyncio
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from backend.cluster.node import Node
from backend.cluster.rate_limits import Limit
from backend.errors import RefusedError
from backend.sharing.drawing import Subject, draw
from backend.sharing.nameplate import with_name
from backend.wire.errors import ErrorCode

KEPT = 256
WAITING_MAX = 50
_RETRY_AFTER = 5
# One thread, so that a flood of pictures leaves the other cores, and the threads that hash
# passwords and read files, alone.
_DRAWER = ThreadPoolExecutor(1, "drawing")


class Pictures:
    def __init__(self, node: Node) -> None:
        self._limits, self._name = node.limits, node.settings.site_name
        self._kept: OrderedDict[Subject, asyncio.Future[bytes]] = OrderedDict()

    async def of(self, scene: Subject, address: str, site: Path) -> bytes:
        """Only a picture that must be drawn counts against `address`."""
        if scene not in self._kept:
            await self._limits.spend_at(Limit.DRAWINGS, address)
        # Again, since another request may have begun it meanwhile.
        if scene not in self._kept:
            self._begin(scene, site)
        self._kept.move_to_end(scene)
        # Others may be waiting for it too, when this request is given up.
        return await asyncio.shield(self._kept[scene])

    def _begin(self, scene: Subject, site: Path) -> None:
        if sum(not picture.done() for picture in self._kept.values()) >= WAITING_MAX:
            raise RefusedError(ErrorCode.RATE_LIMITED, _RETRY_AFTER)
        drawing = _DRAWER.submit(lambda: with_name(draw(scene), self._name, site))
        self._kept[scene] = asyncio.wrap_future(drawing)
        if len(self._kept) > KEPT:
            self._kept.popitem(last=False)
