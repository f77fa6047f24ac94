"""One person's network: a proxy on loopback, which a test can cut."""

import re
import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

_FOR_THE_BACKEND = re.compile(rb"[A-Z]+ /(api|ws)/")


class Network(ThreadingTCPServer):
    """While it is cut, the site's own files still pass, as they would from the offline copy."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target, self.to_the_backend = ("127.0.0.1", port), set()
        self.is_cut = self.loses_answers = False
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.cut()
        self.shutdown()
        self.server_close()

    def cut(self):
        self.is_cut = True
        _hang_up(*self.to_the_backend)
        self.loses_answers = False

    def mend(self):
        self.is_cut = False


class _Relay(BaseRequestHandler):
    def handle(self):
        network, browser = self.server, self.request
        with suppress(OSError), socket.create_connection(network.target) as server:
            for end in (browser, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            Thread(target=self._answer, args=[server], daemon=True).start()
            try:
                while data := browser.recv(65536):
                    if _FOR_THE_BACKEND.match(data):
                        network.to_the_backend.add(browser)
                    elif data.startswith(b"GET /"):
                        network.to_the_backend.discard(browser)
                    if network.is_cut and browser in network.to_the_backend:
                        break
                    server.sendall(data)
            finally:
                network.to_the_backend.discard(browser)
                _hang_up(browser, server)

    def _answer(self, server):
        network, browser = self.server, self.request
        with suppress(OSError):
            while data := server.recv(65536):
                if not (network.loses_answers and browser in network.to_the_backend):
                    browser.sendall(data)
        _hang_up(browser)


def _hang_up(*connections):
    for connection in connections:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)
