"""The yardstick: a Litestar app that passes each message to the opponent, and does nothing else."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from litestar import Litestar, WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath

from backend.http.listener import listen, run_loop, web_server

_rooms: defaultdict[str, list[WebSocket[Any, Any, Any]]] = defaultdict(list)


@websocket("/ws/rooms/{room:str}")
async def relay(socket: WebSocket[Any, Any, Any], room: FromPath[str]) -> None:
    _rooms[room].append(socket)
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while True:
            message = await socket.receive_text()
            for other in _rooms[room]:
                if other is not socket:
                    await other.send_text(message)


if __name__ == "__main__":
    with listen("127.0.0.1", 0) as listener:
        server = web_server(Litestar([relay], logging_config=None), proxies=())
        # The same loop and settings, but uvicorn's own WebSockets, which Litestar needs.
        server.config.http, server.config.ws_per_message_deflate = "httptools", False
        print(f"The relay is at http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
        run_loop(server.serve([listener]))
