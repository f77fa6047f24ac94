"""Puzzles, tournaments and moderation."""

from itertools import count

from backend.bench.growth.scenes.playing import MINUTES, finished_game, share
from backend.bench.growth.session import Session, User
from backend.codes import new_id
from backend.moderation import moderators
from engine.rules import COLUMNS
from puzzles.collection import shipped

_numbers = count()


async def puzzles(session: Session) -> None:
    call, author, solver = session.call, await session.guest(), await session.account()
    kept, withdrawn = [
        (await call(author, "POST /api/puzzles", _new_puzzle()))["puzzle"]["id"] for _ in range(2)
    ]
    await call(solver, f"GET /api/puzzles/{kept}")
    await call(solver, "POST /api/me/solves", {"puzzle": kept, "moves": ["f3"]})
    await call(solver, f"PUT /api/puzzles/{kept}/vote", {"vote": 1})
    await call(author, f"DELETE /api/puzzles/{withdrawn}")
    await call(solver, f"GET /api/puzzles?author={author.id}", note="by an author")
    await call(solver, "POST /api/me/tries", {"puzzle": next(iter(shipped().by_id)), "moves": []})
    await call(solver, "GET /api/me/tries")
    await share(session, "puzzle", kept)
    reported = (await call(author, "POST /api/puzzles", _new_puzzle()))["puzzle"]["id"]
    report = {"user": author.id, "offence": "spam", "puzzle": reported}
    await call(solver, "POST /api/reports", report, "of a puzzle")
    await call(await _moderator(session), f"DELETE /api/puzzles/{reported}", note="by a moderator")


async def tournaments(session: Session) -> None:
    call, organiser = session.call, await session.guest()
    players = [await session.guest() for _ in range(4)]
    terms = {"name": "Open", "kind": "swiss", "rounds": 3, "clock": MINUTES, "listed": True}
    key = (await call(organiser, "POST /api/tournaments", terms))["id"]
    path = f"/api/tournaments/{key}"
    for player in players:
        await call(player, f"POST {path}/join")
    await call(players[3], f"POST {path}/pause")
    await call(organiser, f"DELETE {path}/players/{players[2].id}")
    viewer = await session.open(players[0], f"/ws/tournament/{key}")
    (game,) = (await call(organiser, f"POST {path}/rounds"))["games"]
    await viewer.send("watch", wall=True)
    await viewer.send("ping")
    await session.run_job("job audience.tell_viewers", "with a viewer")
    await viewer.close()
    await call(organiser, f"PUT {path}/chat", {"open": False})
    await call(players[1], f"POST {path}/withdraw")
    await call(organiser, f"PUT {path}/results/{game['room']}", {"result": "draw"})
    await call(organiser, f"POST {path}/end")
    for part in ("", "/standings.csv", "/games.csv"):
        await call(players[0], f"GET {path}{part}")
    await call(players[0], f"GET /api/placings/{players[0].id}")
    await call(players[0], "GET /api/tournaments")
    await share(session, "tournament", key)
    await call(organiser, f"POST {path}/again")
    unwanted = (await call(organiser, "POST /api/tournaments", terms))["id"]
    await call(await _moderator(session), f"DELETE /api/tournaments/{unwanted}/listing")


async def reports(session: Session) -> None:
    call, moderator = session.call, await _moderator(session)
    reporter, accused = await session.guest(), await session.guest()
    room = (await finished_game(session, reporter, accused))["id"]
    await call(reporter, f"GET /api/me/opponents/{accused.id}/games")
    for evidence in ({"room": room}, {}):
        report = {"user": accused.id, "offence": "cheating"} | evidence
        await call(reporter, "POST /api/reports", report)
    await call(moderator, "GET /api/reports")
    await call(moderator, "GET /api/moderation/people?q=a")
    first, _ = (await call(moderator, f"GET /api/moderation/people/{accused.id}"))["reports"]
    await call(moderator, f"GET /api/reports/{first['id']}")
    await call(moderator, f"DELETE /api/reports/{first['id']}")
    for words in ("One", "Two"):
        complaint = {"language": "lo", "screen": "#/", "words": words}
        await call(User(), "POST /api/translation-reports", complaint)
    oldest, *_ = await call(moderator, "GET /api/translation-reports")
    await call(moderator, f"DELETE /api/translation-reports/{oldest['id']}")


async def sanctions(session: Session) -> None:
    call, moderator, user = session.call, await _moderator(session), await session.account()
    await call(moderator, f"POST /api/recovery-codes/{user.id}", {"note": "Their teacher asked"})
    for method, kind, order in (
        ("POST", "warnings", {}),
        ("PUT", "mutes", {"seconds": 3600}),
        ("PUT", "renames", {"name": new_id()}),
        ("PUT", "bans", {"seconds": 86400}),
    ):
        await call(moderator, f"{method} /api/{kind}/{user.id}", {"offence": "abuse"} | order)
        await call(moderator, f"DELETE /api/{kind}/{user.id}")
    unseen = (await call(user, "GET /api/me/standing"))["unseen"]
    await call(user, "POST /api/me/standing/seen", {"ids": [act["id"] for act in unseen]})
    await call(moderator, f"PUT /api/bans/{user.id}", {"offence": "cheating"}, "for good")
    await call(moderator, "GET /api/bans?limit=2")
    await call(moderator, "GET /api/bans", note="with no limit")
    await call(moderator, "GET /api/moderation/log")
    await call(moderator, f"GET /api/moderation/log?user={user.id}", note="of a person")
    planned = {"starts_at": session.node.now() + 600, "seconds": 600, "text": ""}
    await call(moderator, "PUT /api/maintenance", planned)
    await call(User(), "GET /api/maintenance")
    await call(moderator, "DELETE /api/maintenance")


async def _moderator(session: Session) -> User:
    user = await session.account()
    await session.node.write(moderators.set_moderator, user.name, "", appointed=True)
    return user


def _new_puzzle() -> object:
    """X wins at f3. The far stones make it differ from all before it."""
    number = next(_numbers)
    far = [f"{COLUMNS[number // 15**place % 15]}{9 + 2 * place}" for place in range(3)]
    x = ["b3", "c3", "d3", "e3"]
    return {"title": "One move", "size": 15, "x": x, "o": ["a3", *far], "to_move": "x"}
