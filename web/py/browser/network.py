"""`fetch` and `WebSocket`."""

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from web.py.browser.interface import HttpRequest, HttpResponse, NetworkError, WebSocket


class FetchNetwork:
    async def fetch(self, request: HttpRequest) -> HttpResponse:
        options: dict[str, object] = {"method": request.method, "headers": request.headers}
        if request.timeout:
            options["signal"] = js.AbortSignal.timeout(1000 * request.timeout)
        if request.body is not None:
            options["body"] = request.body
        try:
            response = await js.fetch(request.url, to_js(options))
            body = (await response.arrayBuffer()).to_bytes()
            return HttpResponse(response.status, body, response.headers.get("Retry-After") or "")
        except JsException as error:
            raise NetworkError(request.url) from error

    def websocket(
        self,
        on_open: Callable[[], None],
        on_message: Callable[[str], None],
        on_close: Callable[[int, str], None],
    ) -> WebSocket:
        # Made once for all of its connections, since a proxy is never collected.
        return _Socket(
            {
                "onopen": create_proxy(lambda _event: on_open()),
                "onmessage": create_proxy(lambda event: on_message(event.data)),
                "onclose": create_proxy(lambda event: on_close(event.code, event.reason)),
            }
        )


class _Socket:
    def __init__(self, handlers: dict[str, Any]) -> None:
        self._handlers = handlers
        self._socket: Any = None

    def open(self, address: str) -> None:
        self._socket = js.WebSocket.new(address)
        for name, handler in self._handlers.items():
            setattr(self._socket, name, handler)

    def send(self, text: str) -> bool:
        is_open = self._socket is not None and self._socket.readyState == js.WebSocket.OPEN
        if is_open:
            self._socket.send(text)
        return is_open

    def close(self) -> None:
        if self._socket is not None:
            for name in self._handlers:
                setattr(self._socket, name, None)
            self._socket.close()
            self._socket = None
