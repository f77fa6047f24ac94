from litestar import Router, get
from litestar.params import FromPath, FromQuery

from backend.accounts import people
from backend.games import archive, opponents, ratings
from backend.http.request import ApiRequest
from backend.wire.accounts import Person
from backend.wire.clocks import Pace
from backend.wire.profiles import FinishedGame, GamePage, Leader


@get("/games")
async def list_games(
    user: FromQuery[str], before: FromQuery[str | None] = None, until: FromQuery[str | None] = None
) -> GamePage:
    return await archive.games_of((await people.me_with_id(user)).id, before, until)


@get("/games/{game:str}")
async def get_game(game: FromPath[str]) -> FinishedGame:
    return await archive.game_with_id(game)


@get("/leaderboard")
async def get_leaderboard(pace: FromQuery[Pace] = Pace.LIVE) -> list[Leader]:
    return await ratings.leaders(pace)


@get("/me/opponents")
async def list_opponents(request: ApiRequest) -> list[Person]:
    return await opponents.suggested_to((await request.me()).id)


router = Router(
    "/api",
    tags=["profiles"],
    route_handlers=[list_games, get_game, get_leaderboard, list_opponents],
)
