"""Rooms, and the ways into them."""

from typing import Any

from backend.bench.growth.session import Session, User
from backend.rooms.clock import LAG_PER_MOVE

MINUTES = {"seconds": 600}
# X wins with the last.
_FIVE = ["c1", "c2", "d1", "d2", "e1", "e2", "f1", "f2", "g1"]


async def new_game(session: Session, x: User, o: User, **terms: object) -> Any:
    """Its state."""
    room = await session.call(x, "POST /api/rooms", {"side": "x", **terms})
    return await session.call(o, f"POST /api/rooms/{room['id']}/join")


async def finished_game(session: Session, x: User, o: User) -> Any:
    room = await _opened_game(session, x, o, clock=MINUTES)
    resign = {"action": "resign"}
    return await session.call(x, f"POST /api/rooms/{room}/actions", resign, "resign")


async def _opened_game(session: Session, x: User, o: User, **terms: object) -> str:
    room: str = (await new_game(session, x, o, **terms))["id"]
    for ply, player in enumerate((x, o)):
        await session.call(player, f"POST /api/rooms/{room}/moves", _move(ply))
    return room


async def live_game(session: Session) -> None:
    host, guest, fan = await session.account(), await session.account(), await session.guest()
    state = await new_game(session, host, guest, rated=True, listed=True, clock=MINUTES)
    path = f"/ws/rooms/{state['id']}"
    first, second = await session.open(host, path), await session.open(guest, path)
    await session.open(host, "/ws/me", changes=True)
    await session.open(guest, "/ws/me")
    players = (first, second) if state["seats"][0]["side"] == "x" else (second, first)
    for ply in range(len(_FIVE) - 1):
        await players[ply % 2].send("move", **_move(ply))
    await first.send("ping")
    await first.send("chat", text="Good luck")
    await first.send("look", visible=False)
    await first.send("look", visible=True)
    await first.send("act", "offer", action="draw")
    await second.send("act", "decline", action="decline")
    await players[0].send("move", "a rated win", **_move(len(_FIVE) - 1))
    await first.send("configure", shared_chat=True)
    watcher = await session.open(fan, path, "a spectator")
    await first.send("join_call", peer="first")
    await second.send("join_call", peer="second")
    await first.send("signal", peer="second", data="offer")
    await watcher.send("ask_to_call")
    await first.send("admit", user=fan.id)
    await second.send("leave_call", peer="second")
    await watcher.close()
    await first.send("remove", user=fan.id)
    for socket in players:
        await socket.send("act", "rematch", action="rematch")
    await second.close()
    seq = (await session.call(guest, f"GET /api/rooms/{state['id']}"))["seq"]
    await session.open(guest, path, "resuming", since=seq - 1)
    await first.send("act", "abort", action="abort")


async def game_over_http(session: Session) -> None:
    call, x, o = session.call, await session.guest(), await session.guest()
    state = await finished_game(session, x, o)
    await call(User(), "POST /api/codes", {"code": state["code"]})
    await call(User(), f"GET /api/games/{state['game']}")
    await share(session, "room", state["id"])
    await share(session, "game", state["game"])


async def share(session: Session, kind: str, key: str) -> None:
    await session.call(User(), f"GET /{kind}/{key}")
    await session.call(User(), f"GET /{kind}/{key}/board.png")


async def correspondence(session: Session) -> None:
    call, x, o = session.call, await session.guest(), await session.guest()
    room = await _opened_game(session, x, o, clock={"days": 3})
    await call(o, f"PUT /api/rooms/{room}/plan", {"ply": 2, "lines": [_FIVE[2:6]]})
    await call(o, f"GET /api/rooms/{room}/plan")
    await call(x, f"POST /api/rooms/{room}/moves", _move(2), "with a conditional answer")
    await call(x, "PUT /api/me/vacation")
    await call(x, "GET /api/me/vacation")
    await call(x, "DELETE /api/me/vacation")
    await call(o, "PUT /api/me/vacation")


async def finding_games(session: Session) -> None:
    call, seekers = session.call, [await session.guest() for _ in range(2)]
    for path in ("/ws/lobby", "/ws/lobby/open"):
        await (await session.open(User(), path)).send("ping")
    await session.open(seekers[0], "/ws/lobby", "with a token")
    await session.run_job("job feed.push_lobby", "with visitors")
    await session.close_sockets()
    homes = [await session.open(seeker, "/ws/me") for seeker in seekers]
    await homes[0].send("ping")
    await homes[0].send("seek", size=10)
    await homes[0].send("unseek")
    for home in homes:
        await home.send("seek", size=10)
    await session.run_job("job pairing.pair_seekers", "a pair")
    room = await call(seekers[0], "POST /api/rooms", {"listed": True}, "listed")
    await call(await session.guest(), f"POST /api/lobby/{room['id']}/accept")
    await homes[1].send("seek", size=20, lasting=True)


async def flags(session: Session) -> None:
    await _opened_game(session, await session.guest(), await session.guest(), clock={"per_move": 1})
    session.skip(1.1 + LAG_PER_MOVE)
    await session.run_job("job deadlines.meet_deadlines", "a flag")


def _move(ply: int) -> dict[str, Any]:
    return {"ply": ply, "point": _FIVE[ply]}
