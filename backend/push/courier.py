"""Sends what is in the outbox, each push in a task of its own, so that none waits for another."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from pathlib import Path

import httpx

from backend.node import Node
from backend.push import keys, outbox, subscriptions
from backend.push.endpoints import service_of
from backend.push.outbox import Parcel
from backend.push.sealing import Sealer

ANSWER_WITHIN = 20
# For each service, so that a slow one can use up only its own.
AT_ONCE = 50
_log = logging.getLogger(__name__)


class Courier:
    def __init__(self, node: Node, sealer: Sealer, http: httpx.AsyncClient) -> None:
        self._node, self._sealer, self._http = node, sealer, http
        self._under_way: dict[asyncio.Task[None], Parcel] = {}

    async def send_pushes(self, node: Node) -> None:
        load = Counter(parcel.to.service for parcel in self._under_way.values())
        busy = [service for service, count in load.items() if count >= AT_ONCE]
        chosen = []
        for push, service in (await outbox.due(node.now(), busy)).items():
            load[service] += 1
            if load[service] <= AT_ONCE:
                chosen.append(push)
        for parcel in await node.write(outbox.claim, chosen) if chosen else ():
            task = asyncio.create_task(self._deliver(parcel))
            self._under_way[task] = parcel
            task.add_done_callback(self._done)

    async def stop(self) -> None:
        for task in self._under_way:
            task.cancel()
        await asyncio.gather(*self._under_way, return_exceptions=True)

    def _done(self, task: asyncio.Task[None]) -> None:
        del self._under_way[task]
        if not task.cancelled() and (error := task.exception()):
            _log.error("A push failed, and will be tried again", exc_info=error)

    async def _deliver(self, parcel: Parcel) -> None:
        node = self._node
        # Checked again, since the setting may have changed since the device subscribed.
        if not service_of(parcel.to.endpoint, node.settings.push_hosts):
            await node.write(outbox.drop_subscription, parcel)
            return
        try:
            answer = await self._post(parcel)
        except (httpx.TransportError, TimeoutError):
            await node.write(outbox.retry, parcel, 0)
            return
        status = answer.status_code
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            await node.write(subscriptions.drop_for_good, parcel.to.endpoint)
        elif status == HTTPStatus.TOO_MANY_REQUESTS or answer.is_server_error:
            await node.write(outbox.retry, parcel, _wait(answer.headers.get("Retry-After", "")))
        else:
            if not answer.is_success:
                _log.warning("%s refused a push with status %d", parcel.to.service, status)
            await node.write(outbox.finish, parcel.id)

    async def _post(self, parcel: Parcel) -> httpx.Response:
        body, headers = self._sealer.seal(parcel, self._node.now())
        async with (
            asyncio.timeout(ANSWER_WITHIN),
            self._http.stream("POST", parcel.to.endpoint, content=body, headers=headers) as answer,
        ):
            # Read to the end so that the connection can be used again, but never kept.
            async for _ in answer.aiter_raw():
                pass
            return answer


@asynccontextmanager
async def running_courier(node: Node, site: Path) -> AsyncIterator[Courier]:
    sealer = Sealer(await node.write(keys.ensure), node.settings.push_contact, site)
    async with httpx.AsyncClient(
        follow_redirects=False,
        trust_env=False,
        timeout=None,
        limits=httpx.Limits(max_connections=None, max_keepalive_connections=AT_ONCE),
    ) as http:
        courier = Courier(node, sealer, http)
        try:
            yield courier
        finally:
            await courier.stop()


def _wait(retry_after: str) -> float:
    """The header has either seconds or a date."""
    try:
        if retry_after.isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0
