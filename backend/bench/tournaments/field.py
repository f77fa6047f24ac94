"""A tournament that guests have joined."""

from dataclasses import dataclass
from typing import Any

from backend.bench.load.clients import call, for_each
from backend.bench.load.servers import Server
from backend.codes import new_id
from backend.wire.clocks import SECONDS_MAX, TimeControl
from backend.wire.tournaments import GAMES_PAGE, MINUTES_MAX, Kind, NewTournament

_CLOCK = TimeControl(seconds=SECONDS_MAX)
ARENA = NewTournament(name="Arena", kind=Kind.ARENA, minutes=MINUTES_MAX, clock=_CLOCK, listed=True)
SWISS = NewTournament(name="Swiss", kind=Kind.SWISS, rounds=7, clock=_CLOCK, listed=True)


@dataclass(frozen=True)
class Field:
    """`tokens` are the players', by id."""

    port: int
    id: str
    organiser: str
    tokens: dict[str, str]

    @property
    def path(self) -> str:
        return f"/api/tournaments/{self.id}"

    async def start(self) -> Any:
        return await call(self.port, f"POST {self.path}/rounds", self.organiser)

    async def games_in_play(self) -> list[Any]:
        ongoing = (await call(self.port, f"GET {self.path}"))["ongoing"]
        games = []
        for page, _ in enumerate(range(0, ongoing, GAMES_PAGE), 1):
            games += (await call(self.port, f"GET {self.path}?games_page={page}"))["games"]
        return [game for game in games if game["playing"]]


async def gathered(server: Server, terms: NewTournament, players: int) -> Field:
    async def guest() -> Any:
        return await call(server.port, "POST /api/guests", body={"name": new_id()})

    async def join(_: int) -> tuple[str, str]:
        player = await guest()
        await call(server.port, f"POST /api/tournaments/{made}/join", player["token"])
        return player["user"]["id"], player["token"]

    organiser = (await guest())["token"]
    made = (await call(server.port, "POST /api/tournaments", organiser, terms))["id"]
    return Field(server.port, made, organiser, dict(await for_each(range(players), join)))
