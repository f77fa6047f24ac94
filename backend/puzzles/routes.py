from litestar import Router, delete, get, post, put
from litestar.params import FromPath, FromQuery

from backend.cluster.rate_limits import Limit
from backend.http.request import ApiRequest
from backend.puzzles import catalogue, publishing, tries, votes
from backend.wire.puzzles import (
    CommunityPuzzle,
    NewPuzzle,
    Order,
    PuzzlePage,
    PuzzleRating,
    Try,
    Vote,
)
from puzzles.puzzle import Theme


@post("/puzzles")
async def publish(request: ApiRequest, data: NewPuzzle) -> CommunityPuzzle:
    me = await request.me(Limit.PUZZLES)
    return await publishing.publish(request.node, me.id, request.token, data)


@get("/puzzles")
async def list_puzzles(
    request: ApiRequest,
    order: FromQuery[Order] = Order.NEW,
    theme: FromQuery[Theme | None] = None,
    author: FromQuery[str | None] = None,
    page: FromQuery[int] = 1,
) -> PuzzlePage:
    me = await request.anyone()
    return await catalogue.page_of(me.id if me else None, order, theme, author, page)


@get("/puzzles/{puzzle:str}")
async def get_puzzle(request: ApiRequest, puzzle: FromPath[str]) -> CommunityPuzzle:
    me = await request.anyone()
    return await catalogue.with_id(puzzle, me.id if me else None)


@delete("/puzzles/{puzzle:str}")
async def remove_puzzle(
    request: ApiRequest, puzzle: FromPath[str], note: FromQuery[str] = ""
) -> None:
    await request.node.write(publishing.remove, await request.me(Limit.ACTIONS), puzzle, note)


@put("/puzzles/{puzzle:str}/vote")
async def vote(request: ApiRequest, puzzle: FromPath[str], data: Vote) -> CommunityPuzzle:
    me = await request.me(Limit.ACTIONS)
    return await request.node.write(votes.vote, me.id, puzzle, data.vote)


@post("/me/solves", status_code=200)
async def solve(request: ApiRequest, data: Try) -> CommunityPuzzle:
    me = await request.me(Limit.TRIES)
    return await votes.solve(request.node, me.id, data.puzzle, data.moves)


@post("/me/tries", status_code=200)
async def count_try(request: ApiRequest, data: Try) -> PuzzleRating:
    me = await request.me(Limit.TRIES)
    await tries.count(request.node, me, data)
    return await _rating(me.id)


@get("/me/tries")
async def get_rating(request: ApiRequest) -> PuzzleRating:
    return await _rating((await request.me()).id)


async def _rating(person: str) -> PuzzleRating:
    rating = await tries.rating_of(person)
    return PuzzleRating(rating.points, rating.games)


router = Router(
    "/api",
    tags=["puzzles"],
    route_handlers=[
        publish,
        list_puzzles,
        get_puzzle,
        remove_puzzle,
        vote,
        solve,
        count_try,
        get_rating,
    ],
)
