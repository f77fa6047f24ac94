"""People who use a real server, over HTTP and websockets."""

import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Barrier
from urllib.parse import quote

import httpx
import msgspec
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from backend.wire.events import Event, FromRoom, State, apply
from backend.wire.lobby import CardMoved, FromHome, Home, HomeChanges
from backend.wire.sockets import CLOSE_REFUSED, Error, Pong
from backend.wire.voice import CallState, FromCall
from engine.rules import Side
from tests.names import unique

PASSWORD = "five in a row"
PATIENCE = 30
# What the shared server hands out. Nothing connects to these.
TURN_URLS = ("turn:turn.example:3478", "turns:turn.example:5349?transport=tcp")
TURN_SECRET = "the relay's secret"
X_WINS = ["h8", "a1", "h9", "a2", "h10", "a3", "h11", "a4", "h12"]
IN_ROOM = FromRoom | FromCall
# For a test in which the database has no part.
on_one_database = pytest.mark.parametrize("new_site", ["sqlite"], indirect=True)


def ok(response, shape=None):
    assert response.is_success, response.text
    if shape:
        return msgspec.json.decode(response.content, type=shape)
    return response.json() if response.content else None


def refusal(response):
    assert response.is_client_error, response.text
    (code,) = response.json().values()
    assert response.json() == {"error": code}
    return code


def eventually(look, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return seen


def together(*calls):
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


class Site:
    def __init__(self, server):
        self.server = server
        # Dropped before the server's own 5 s, so that the two never close a connection at once.
        limits = httpx.Limits(keepalive_expiry=1)
        # There is no TLS here, and loading the certificates is slow.
        self.http = httpx.Client(
            base_url=server.url, verify=False, trust_env=False, timeout=PATIENCE, limits=limits
        )
        self.stranger = User(self, None)
        self._sockets = ExitStack()
        self._postgres = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close_sockets()
        self.http.close()
        self.close_database()

    def close_database(self):
        if self._postgres:
            self._postgres.close()
        self._postgres = None

    def close_sockets(self):
        self._sockets.close()

    def connect(self, path, **options):
        url = self.server.url.replace("http", "ws") + path
        options = {"proxy": None, "close_timeout": 0.1, "max_queue": None} | options
        return self._sockets.enter_context(connect(url, open_timeout=PATIENCE, **options))

    def health(self):
        (word,) = self.http.get("/api/health").json().values()
        return word

    def guest(self, name=None):
        return User(self, ok(self.stranger.post("/guests", name=name or unique())))

    def account(self, name=None):
        name = name or unique("account")
        return User(self, ok(self.stranger.post("/accounts", name=name, password=PASSWORD)))

    def moderator(self, name=None):
        account = self.account(name)
        self.sql("UPDATE person SET moderator = TRUE WHERE id = ?", account.id)
        return account

    def sign_in(self, name, password=PASSWORD):
        return self.stranger.post("/sessions", name=name, password=password)

    def game(self, host=None, opponent=None, moves=(), **settings):
        new = self.account if settings.get("rated") else self.guest
        host, opponent = host or new(), opponent or new()
        room = host.open_room(**{"side": "x"} | settings)
        ok(opponent.join(room))
        return Game(room, host, opponent).play(*moves)

    def sql(self, statement, *values):
        """`statement` must suit both databases, and has `?` for each value."""
        if url := self.server.database_url:
            self._postgres = self._postgres or psycopg.connect(url, autocommit=True)
            cursor = self._postgres.execute(statement.replace("?", "%s"), values or None)
            return cursor.fetchall() if cursor.description else []
        with closing(sqlite3.connect(self.server.data / "caro.sqlite", PATIENCE)) as db, db:
            return db.execute(statement, values).fetchall()

    def columns(self):
        """The names of each table's columns, in order."""
        rows = self.sql(
            "SELECT table_name, column_name FROM information_schema.columns"
            " WHERE table_schema = 'public' ORDER BY ordinal_position"
            if self.server.database_url
            else "SELECT own.name, col.name FROM sqlite_master own,"
            " pragma_table_info(own.name) col WHERE own.type = 'table' ORDER BY cid"
        )
        return {table: [name for owner, name in rows if owner == table] for table, _ in rows}

    def everything_stored(self):
        return str([self.sql(f'SELECT * FROM "{table}"') for table in self.columns()])


class User:
    def __init__(self, site, signed_in):
        self.site, self.signed_in = site, signed_in
        self.token = self.id = None
        if signed_in:
            self.token, self.recovery_code = signed_in["token"], signed_in["recovery_code"]
            self.id, self.name = signed_in["user"]["id"], signed_in["user"]["name"]

    def request(self, method, path, headers=None, **options):
        token = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.site.http.request(
            method, f"/api{path}", headers=token | (headers or {}), **options
        )

    def get(self, path, **query):
        return self.request("GET", path, params=query)

    def post(self, path, **body):
        return self.request("POST", path, json=body)

    def put(self, path, **body):
        return self.request("PUT", path, json=body)

    def delete(self, path):
        return self.request("DELETE", path)

    def profile(self):
        return ok(self.get(f"/users/{quote(self.name, safe='')}"))

    def open_room(self, **settings):
        return ok(self.post("/rooms", **settings))["id"]

    def join(self, room):
        return self.post(f"/rooms/{room}/join")

    def look(self, room):
        return ok(self.get(f"/rooms/{room}"), State)

    def move(self, room, ply, point, **more):
        return self.post(f"/rooms/{room}/moves", ply=ply, point=point, **more)

    def act(self, room, action):
        return self.post(f"/rooms/{room}/actions", action=action)

    def ignore(self, other, distance):
        return self.put(f"/me/ignored/{other.id}", distance=distance)

    def notices(self):
        return [(notice["kind"], notice["room"]) for notice in ok(self.get("/me/notices"))]

    def knock(self, room, state=None, visible=True, **options):
        """Say hello. With a `state` from before, ask only for what has happened since."""
        socket = Socket(self.site.connect(f"/ws/rooms/{room}", **options), IN_ROOM, state)
        socket.send("hello", token=self.token, since=state and state.seq, visible=visible)
        return socket

    def enter(self, room, state=None, **options):
        socket = self.knock(room, state, **options)
        socket.next(CallState)
        return socket

    def home(self, **hello):
        socket = Socket(self.site.connect("/ws/me"), FromHome)
        socket.send("hello", token=self.token, **hello)
        return socket


class Game:
    def __init__(self, room, host, opponent):
        self.room, self.host, self.opponent = room, host, opponent

    @property
    def state(self):
        return self.host.look(self.room)

    @property
    def players(self):
        """X, then O."""
        both = (self.host, self.opponent)
        return both if self.state.may.side is Side.X else both[::-1]

    def play(self, *points):
        if points:
            state = self.state
            for point in points:
                state = ok(self._actor(state).move(self.room, len(state.moves), point), State)
        return self

    def choose(self, choice):
        ok(self._actor(self.state).act(self.room, choice))
        return self

    def _actor(self, state):
        return self.host if state.seats[0].side is state.actor else self.opponent

    def agree(self, action):
        ok(self.host.act(self.room, action))
        return ok(self.opponent.act(self.room, action), State)


class Socket:
    """Keeps `state` and `call` as the page does, and every message in `heard`."""

    def __init__(self, connection, shape, state=None):
        self.connection, self.state, self.heard = connection, state, []
        self.call = None
        self._shape = shape

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        message = msgspec.json.decode(self.connection.recv(PATIENCE), type=self._shape)
        self.heard.append(message)
        if isinstance(message, Home):
            self.state = message
        elif isinstance(message, HomeChanges | CardMoved):
            self.state = self.state.after(message)
        elif isinstance(message, CallState):
            self.call = message
        elif isinstance(message, State | Event):
            self.state = apply(self.state, message)
        return message

    def next(self, kind):
        while not isinstance(message := self.receive(), kind):
            assert not isinstance(message, Error), message
        return message

    def until(self, holds):
        while not (self.state and holds(self.state)):
            assert not isinstance(message := self.receive(), Error), message
        return self.state

    def until_call(self, holds):
        while not (self.call and holds(self.call)):
            self.next(CallState)

    def join_call(self, peer, **more):
        self.send("join_call", peer=peer, **more)
        self.settled()
        return self.call

    def settled(self):
        """The state, once the server has dealt with all that was sent."""
        self.send("ping")
        self.next(Pong)
        return self.state

    def say(self, text, **more):
        self.send("chat", text=text, **more)
        self.settled()

    def chat(self):
        return [said.text for said in self.settled().chat]

    def refused(self, kind, **fields):
        self.send(kind, **fields)
        return self.next(Error).error.value

    def turned_away(self):
        code = self.next(Error).error.value
        with pytest.raises(ConnectionClosed) as closed:
            self.receive()
        assert closed.value.rcvd.code == CLOSE_REFUSED
        return code

    def close(self):
        self.connection.close()
