"""A push service on loopback, and the browsers that subscribe through it."""

import json
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Event, Thread
from typing import NamedTuple

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.backend.clients import PATIENCE, ok

HANG_UP = "closes the connection with no answer"
STALL = "does not answer until the test ends"


def base64url(raw):
    return urlsafe_b64encode(raw).rstrip(b"=").decode()


class Push(NamedTuple):
    headers: dict
    claims: dict
    payload: dict


class Service:
    def __init__(self):
        self.devices, self.strays, self.released = {}, [], Event()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                service.receive(self)

            def do_GET(self):
                service.strays.append(self.path)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.socket.listen(256)
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.origin = f"http://{self.host}"

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=[0.05]).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    def receive(self, request):
        body = request.rfile.read(int(request.headers["Content-Length"]))
        if not (device := self.devices.get(request.path)):
            self.strays.append(request.path)
            return
        answer = device.answers.pop(0) if device.answers else (201, {})
        device.arrived.put((request.headers, body))
        if answer == STALL:
            self.released.wait()
        elif answer != HANG_UP:
            request.send_response(answer[0])
            for name, value in answer[1].items():
                request.send_header(name, value)
            request.end_headers()
            request.wfile.write("".join(answer[2:]).format(path=request.path).encode())


class Device:
    """The service gives `answers` first, each a status, headers and any body, and then 201."""

    def __init__(self, service, user, *answers, **query):
        self.user, self.answers, self.arrived = user, list(answers), Queue()
        self._origin = service.origin
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.server_key = ok(user.get("/push/key"))["key"]
        path = f"/push/{secrets.token_urlsafe()}"
        service.devices[path] = self
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.endpoint = service.origin + path
        self.subscription = {
            "endpoint": self.endpoint,
            "expirationTime": None,
            "keys": {"p256dh": base64url(point), "auth": base64url(self._auth)},
        }
        ok(self.subscribe(user, **query))

    def subscribe(self, user, changes=None, **query):
        body = self.subscription | (changes or {})
        return user.request("POST", "/push/subscriptions", json=body, params=query)

    def next(self):
        """Checked as a service would check it, and decrypted as a browser would."""
        headers, body = self.arrived.get(timeout=PATIENCE)
        token, key = headers["Authorization"].removeprefix("vapid t=").split(", k=")
        assert (key, headers["Content-Encoding"]) == (self.server_key, "aes128gcm")
        point = urlsafe_b64decode(f"{key}=")
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        claims = jwt.decode(token, signer, ["ES256"], audience=self._origin)
        assert claims["exp"] <= time.time() + 24 * 3600
        plain = http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)
        return Push(headers, claims, json.loads(plain))

    def waiting(self):
        """Each of its pushes in the outbox: the attempts so far, and when it is due."""
        return self.user.site.sql(
            "SELECT attempts, due_at FROM push JOIN subscription ON subscription.id = subscription"
            " WHERE endpoint = ?",
            self.endpoint,
        )
