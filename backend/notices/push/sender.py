"""Sends what is in the outbox, each push in a task of its own, so that none waits for another."""

import asyncio
import logging
import re
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from pathlib import Path

import httpx

from backend.cluster.feature import Jobs
from backend.cluster.node import Node
from backend.notices.push import keys, outbox, subscriptions
from backend.notices.push.contact import is_refused_by_apple
from backend.notices.push.encoder import PushEncoder
from backend.notices.push.endpoints import service_of
from backend.notices.push.outbox import ClaimedPush

ANSWER_WITHIN = 20
# For each service, so that a slow one can use up only its own.
AT_ONCE = 50
_SENDS_EVERY = 0.25
_REASON_BYTES = 300
# A service may quote the endpoint or a key, which are secrets. No word is so long.
_SECRET = re.compile(r"[\w%:=+/.-]{32,}")
_log = logging.getLogger(__name__)


class PushSender:
    def __init__(self, node: Node, encoder: PushEncoder, http: httpx.AsyncClient) -> None:
        self._node, self._encoder, self._http = node, encoder, http
        self._under_way: dict[asyncio.Task[None], ClaimedPush] = {}

    async def send_pushes(self, node: Node) -> None:
        load = Counter(claimed.to.service for claimed in self._under_way.values())
        busy = [service for service, count in load.items() if count >= AT_ONCE]
        chosen = []
        for push, service in (await outbox.due(node.now(), busy)).items():
            load[service] += 1
            if load[service] <= AT_ONCE:
                chosen.append(push)
        for claimed in await node.write(outbox.claim, chosen) if chosen else ():
            task = asyncio.create_task(self._deliver(claimed))
            self._under_way[task] = claimed
            task.add_done_callback(self._done)

    async def stop(self) -> None:
        for task in self._under_way:
            task.cancel()
        await asyncio.gather(*self._under_way, return_exceptions=True)

    def _done(self, task: asyncio.Task[None]) -> None:
        del self._under_way[task]
        if not task.cancelled() and (error := task.exception()):
            _log.error("A push failed, and will be tried again", exc_info=error)

    async def _deliver(self, claimed: ClaimedPush) -> None:
        node = self._node
        # Checked again, since the setting may have changed since the device subscribed.
        if not service_of(claimed.to.endpoint, node.settings.push_hosts):
            await node.write(outbox.drop_subscription, claimed)
            return
        try:
            answer, said = await self._post(claimed)
        except (httpx.TransportError, TimeoutError):
            await node.write(outbox.retry, claimed, 0)
            return
        status = answer.status_code
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            await node.write(subscriptions.drop_for_good, claimed.to.endpoint)
        elif status == HTTPStatus.TOO_MANY_REQUESTS or answer.is_server_error:
            await node.write(outbox.retry, claimed, _wait(answer.headers.get("Retry-After", "")))
        else:
            if not answer.is_success:
                _log.warning(
                    "%s refused a push with status %d",
                    *(claimed.to.service, status),
                    extra={"fields": {"reason": _reason(answer, said)}},
                )
            await node.write(outbox.finish, claimed.id)

    async def _post(self, claimed: ClaimedPush) -> tuple[httpx.Response, bytes]:
        """The answer, and the beginning of its body."""
        body, headers = self._encoder.encode(claimed, self._node.now())
        headers["Accept-Encoding"], said = "identity", b""
        async with (
            asyncio.timeout(ANSWER_WITHIN),
            self._http.stream("POST", claimed.to.endpoint, content=body, headers=headers) as answer,
        ):
            # Read to the end so that the connection can be used again.
            async for part in answer.aiter_raw():
                said += part[: _REASON_BYTES - len(said)]
            return answer, said


@asynccontextmanager
async def running_sender(node: Node, site: Path) -> AsyncIterator[Jobs]:
    if is_refused_by_apple(node.settings.push_contact):
        _log.warning(
            "Apple refuses a contact at localhost, .local or .invalid, so iPhones will get no"
            " pushes. Set CARO_PUSH_CONTACT to a public address"
        )
    encoder = PushEncoder(await node.write(keys.ensure), node.settings.push_contact, site)
    async with httpx.AsyncClient(
        follow_redirects=False,
        trust_env=False,
        timeout=None,
        limits=httpx.Limits(max_connections=None, max_keepalive_connections=AT_ONCE),
    ) as http:
        sender = PushSender(node, encoder, http)
        try:
            yield {sender.send_pushes: _SENDS_EVERY}
        finally:
            await sender.stop()


def _reason(answer: httpx.Response, said: bytes) -> str:
    """Microsoft's is in a header, and the others' in the body."""
    text = answer.headers.get("X-WNS-Error-Description") or said.decode(errors="replace")
    return _SECRET.sub("…", " ".join(text[:_REASON_BYTES].split()))


def _wait(retry_after: str) -> float:
    """The header has either seconds or a date."""
    try:
        if retry_after.isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0
