"""`web.py.browser.interface` on CPython. It keeps what is drawn, and may use a real server."""

import asyncio
from collections import defaultdict
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from backend.wire.catalogues import SUFFIX
from builder.catalogues import compile_catalogue, write_catalogue
from puzzles.collection import encode, shipped
from tests.web.fake_board import BoardSurface
from tests.web.fake_device import Device
from tests.web.fake_launcher import Launcher
from tests.web.quests.devices import Storage
from web.py.browser.interface import HttpResponse, NetworkError
from web.py.browser.room_interface import MicrophoneError

BOOK = Path(__file__).parents[2] / "web/opening-book.txt"


@cache
def _puzzle_files():
    first, rest = map(encode, shipped().parts())
    return {"puzzles/puzzles.json": first, "puzzles/more-puzzles.json": rest}


@cache
def served_catalogue(code):
    with TemporaryDirectory() as folder:
        return write_catalogue(Path(folder), code, compile_catalogue(code)).read_bytes()


class Location:
    def __init__(self, address, query):
        self.address, self._query, self.reloads = address, query, 0
        self._steps = count()

    def query(self):
        return self._query

    def drop_query(self):
        self._query = ""

    def push(self, address):
        self.address = address

    replace = push

    def step(self):
        return f"step {next(self._steps)}"

    def url_of(self, address):
        return f"https://caro.example/#/{address}"

    def reload(self):
        self.reloads += 1


class Document:
    is_hidden, is_quest_toast_in_sight = False, True

    def __init__(self):
        self.regions, self.fields, self.root = {}, {}, {}
        self.is_dialog_open = self.is_busy = self.warns = False
        self.toast = self.title = self.classes = self.copied = ""
        self.frames_due = 0
        self._mounted, self.on_new_screen = "", []

    def listen(self, listener):
        self.listener = listener

    def on_paste(self, handler):
        self.paste = handler

    def after_paint(self, action):
        def frame():
            self.frames_due -= 1
            action()

        self.frames_due += 1
        asyncio.get_event_loop().call_soon(frame)

    def mount_screen(self, classes, markup):
        self.classes, self._mounted, self.regions = classes, markup, {}
        for listener in self.on_new_screen:
            listener()

    def draw(self, region, markup):
        around = ("banner", "header", "notice", "dialog")
        assert region in around or f'id="{region}"' in self._mounted
        self.regions[region] = markup

    def focus_screen(self):
        pass

    scroll_to_top = focus_screen
    scroll_position = 0

    def scroll_to(self, position):
        self.scroll_position = position

    def show_first_line(self, _region):
        pass

    def show_dialog(self, is_open):
        self.is_dialog_open = is_open

    def show_quest_toast(self, markup):
        self.toast = markup

    def field_text(self, field):
        return self.fields.get(field, "")

    def set_field_text(self, field, text):
        self.fields[field] = text

    def copy_field(self, field):
        self.copied = field
        return True

    def set_busy(self, is_busy):
        self.is_busy = is_busy

    def set_title(self, title):
        self.title = title

    def set_language(self, code, direction):
        self.root.update(lang=code, dir=direction)

    def set_theme(self, theme, motion):
        self.root.update(theme=theme, motion=motion)

    def set_look(self, board, stones):
        self.root.update(board=board, stones=stones)

    def warn_before_leaving(self, warns):
        self.warns = warns


class TapShield:
    """A test taps no faster than it means to."""

    def start(self, render, repeatable):
        pass

    def wait_for(self, work):
        pass

    def drawn(self, *, new_screen):
        pass


class WebSocket:
    def __init__(self, network, on_open, on_message, on_close):
        self._network, self._handlers = network, (on_open, on_message, on_close)
        self._task = self._outgoing = None

    def open(self, address):
        self._task = asyncio.create_task(self._run(address))

    def send(self, text):
        if self._outgoing:
            self._outgoing.put_nowait(text)
        return self._outgoing is not None

    def close(self):
        if self._task:
            self._task.cancel()
        self._task = self._outgoing = None

    def drop(self):
        if self._task:
            self.close()
            self._handlers[2](1006, "")

    async def _run(self, address):
        # As callbacks, so that an error in one reaches the loop's handler, as it would the console.
        on_open, on_message, on_close = self._handlers
        task, loop = self._task, asyncio.get_event_loop()

        def call(handler, *arguments):
            loop.call_soon(lambda: self._task is task and handler(*arguments))

        async def write(socket, outgoing):
            while True:
                await socket.send(await outgoing.get())

        if self._network.is_cut:
            call(on_close, 1006, "")
            return
        async with connect(address, proxy=None, close_timeout=0.1) as socket:
            self._outgoing = asyncio.Queue()
            writer = asyncio.create_task(write(socket, self._outgoing))
            call(on_open)
            try:
                while True:
                    call(on_message, await socket.recv())
            except WebSocketException:
                call(on_close, socket.close_code, socket.close_reason)
            finally:
                writer.cancel()


class Network:
    def __init__(self, http):
        self._http, self._sockets = http, []
        self.is_cut = False
        self.files = {
            **_puzzle_files(),
            "app/opening-book.txt": BOOK.read_bytes(),
        }

    def cut(self):
        self.is_cut = True
        for socket in self._sockets:
            socket.drop()

    async def fetch(self, request):
        if self.is_cut:
            raise NetworkError(request.url)
        if request.url.endswith(SUFFIX):
            return HttpResponse(200, served_catalogue(request.url[len("app/") : -len(SUFFIX)]))
        if "/api/" not in request.url:
            body = self.files.get(request.url)
            return HttpResponse(200, body) if body else HttpResponse(404, b"")
        try:
            response = await asyncio.to_thread(
                self._http.request,
                request.method,
                request.url,
                headers=request.headers,
                content=request.body,
            )
        except httpx.TransportError as error:
            raise NetworkError(request.url) from error
        retry_after = response.headers.get("Retry-After", "")
        return HttpResponse(response.status_code, response.content, retry_after)

    def websocket(self, on_open, on_message, on_close):
        self._sockets.append(WebSocket(self, on_open, on_message, on_close))
        return self._sockets[-1]


class PushManager:
    """A browser with no push. The browser tests have a push service."""

    permission = None

    async def unsubscribe(self):
        pass

    async def clear_notifications(self, tag=None):
        pass


class ChatBox:
    is_end_in_sight = False

    def attach(self):
        pass

    scroll_to_end = attach

    def show(self):
        self.is_end_in_sight = True

    def hide(self):
        self.is_end_in_sight = False


class WakeLock:
    def keep(self, wanted):
        self.is_held = wanted


class WebRtc:
    """A browser that refuses the microphone. The browser tests make real calls."""

    is_supported = True

    async def open_microphone(self, on_unplugged):
        raise MicrophoneError("denied")


class FakeBrowser:
    def __init__(self, address="", *, query="", site=None, storage=()):
        self.launcher = Launcher(f"{site.server.url}/" if site else "")
        self.location, self.document = Location(address, query), Document()
        self.board, self.shield = BoardSurface(), TapShield()
        self.network, self.device, self.push = Network(site and site.http), Device(), PushManager()
        self.storage, self.tab_storage = Storage(storage), Storage()
        self.room = SimpleNamespace(
            chat=ChatBox(), wake_lock=WakeLock(), webrtc=WebRtc(), pressed_offer=None
        )
        self.errors = []
        self._handlers = defaultdict(list)

    def on(self, event, handler):
        self._handlers[event].append(handler)

    def on_storage(self, handler):
        self.on("storage", handler)

    def fire(self, event, *arguments):
        for handler in self._handlers[event]:
            handler(*arguments)

    def log_error(self, text):
        self.errors.append(text)
