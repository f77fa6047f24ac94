"""Those who play no game: visitors of the lobby, and spectators."""

import random

import msgspec

from backend.bench.load.mix.page_socket import IDLE, USUAL, PageSocket
from backend.bench.load.mix.scene import Origin, Scene
from backend.wire.sockets import Hello, Ping


def open_lobby(scene: Scene, origin: Origin, token: str | None) -> PageSocket:
    return PageSocket(scene, origin, "/ws/lobby", IDLE, lambda: [Hello(token)])


def home_greeting(token: str) -> list[msgspec.Struct]:
    return [Hello(token, changes=True, announcements=True), Ping()]


async def visit(scene: Scene, token: str | None) -> None:
    """With a nickname, the page opens the person's home too."""
    origin = scene.new_origin()
    await open_lobby(scene, origin, token).answered.wait()
    if token:
        home = PageSocket(scene, origin, "/ws/me", IDLE, lambda: home_greeting(token))
        await home.answered.wait()


class Spectator:
    """When a game ends, they go on to another: the newest if they `follow_crowd`."""

    def __init__(self, scene: Scene, *, follow_crowd: bool) -> None:
        self._scene, self._origin, self._follow_crowd = scene, scene.new_origin(), follow_crowd
        self.socket = self._watch()

    def _watch(self) -> PageSocket:
        scene = self._scene
        rooms = list(scene.playing or scene.heard)
        room = rooms[-1] if self._follow_crowd else random.choice(rooms)
        path = f"/ws/rooms/{room}"
        return PageSocket(scene, self._origin, path, USUAL, lambda: [Hello()], self._hear)

    def _hear(self, raw: bytes) -> None:
        if b'"status":"finished"' in raw:
            self._scene.later(random.uniform(0.5, 2), self._move_on)

    def _move_on(self) -> None:
        self.socket.close()
        self.socket = self._watch()
