import asyncio

from litestar import Response, Router, delete, get, post, put
from litestar.params import FromPath, FromQuery

from backend.cluster.rate_limits import Limit
from backend.http.request import ApiRequest
from backend.notices.languages import catalogue, nearest_language
from backend.tournaments import entering, lists, organising, spreadsheet, store
from backend.tournaments.snapshots import Snapshots
from backend.wire.accounts import Me
from backend.wire.tournaments import (
    ChatSwitch,
    Correction,
    NewTournament,
    Placing,
    Tournament,
    TournamentId,
    Tournaments,
    Watch,
)

_ONE = "/api/tournaments/{tournament:str}"
_FIRST_PAGES = Watch()


async def _view(
    request: ApiRequest, tournament: str, me: Me | None, wish: Watch = _FIRST_PAGES
) -> Tournament:
    snapshot = await request.node.local(Snapshots).latest(tournament)
    return await snapshot.view(me.id if me else None, wish, request.node.now())


def _download(content: bytes, name: str) -> Response[bytes]:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type="text/csv", headers=headers)


@post("/api/tournaments")
async def create_tournament(request: ApiRequest, data: NewTournament) -> TournamentId:
    me = await request.me(Limit.TOURNAMENTS)
    return TournamentId(await request.node.write(organising.create, me.id, data))


@get("/api/tournaments")
async def list_tournaments(request: ApiRequest) -> Tournaments:
    me = await request.anyone()
    return await lists.tournaments(me.id if me else None, request.node.now())


@get(_ONE)
async def get_tournament(
    request: ApiRequest,
    tournament: FromPath[str],
    page: FromQuery[int] = 1,
    round: FromQuery[int | None] = None,
    games_page: FromQuery[int] = 1,
) -> Tournament:
    return await _view(request, tournament, await request.anyone(), Watch(page, round, games_page))


@get(f"{_ONE}/standings.csv", media_type="text/csv")
async def download_standings(
    request: ApiRequest, tournament: FromPath[str], lang: FromQuery[str | None] = None
) -> Response[bytes]:
    await request.count(Limit.TABLES)
    snapshot = await request.node.local(Snapshots).latest(tournament)
    rows = [snapshot.row(entry.person) for entry in snapshot.standings]
    table = spreadsheet.standings_csv(snapshot.record.terms.kind, rows, _words(request, lang))
    return _download(table, "standings.csv")


@get(f"{_ONE}/games.csv", media_type="text/csv")
async def download_games(
    request: ApiRequest, tournament: FromPath[str], lang: FromQuery[str | None] = None
) -> Response[bytes]:
    await request.count(Limit.TABLES)
    snapshot = await request.node.local(Snapshots).latest(tournament)
    games = await store.games(tournament, None, snapshot.record.games)
    pairings = await snapshot.pairings(sorted(games, key=lambda game: game.number))
    table = await asyncio.to_thread(spreadsheet.games_csv, pairings, _words(request, lang))
    return _download(table, "games.csv")


def _words(request: ApiRequest, language: str | None) -> spreadsheet.Words | None:
    if language is None:
        return None
    site = request.app.state.site
    return spreadsheet.words_in(catalogue(site, nearest_language(site, [language])).gettext)


@get("/api/placings/{user:str}")
async def list_placings(request: ApiRequest, user: FromPath[str]) -> list[Placing]:
    me = await request.anyone()
    return await lists.placings(user, me.id if me else None)


@post(f"{_ONE}/join", status_code=200)
async def join_tournament(request: ApiRequest, tournament: FromPath[str]) -> Tournament:
    me = await request.me(Limit.ACTIONS)
    await request.node.write(entering.join, tournament, me.id)
    return await _view(request, tournament, me)


@post(f"{_ONE}/pause", status_code=200)
async def pause(request: ApiRequest, tournament: FromPath[str]) -> Tournament:
    me = await request.me(Limit.ACTIONS)
    await request.node.write(entering.pause, tournament, me.id)
    return await _view(request, tournament, me)


@post(f"{_ONE}/withdraw", status_code=200)
async def withdraw(request: ApiRequest, tournament: FromPath[str]) -> Tournament:
    me = await request.me(Limit.ACTIONS)
    await request.node.write(entering.withdraw, tournament, me.id)
    return await _view(request, tournament, me)


@post(f"{_ONE}/rounds", status_code=200)
async def start_round(request: ApiRequest, tournament: FromPath[str]) -> Tournament:
    me = await request.me(Limit.ACTIONS)
    await organising.start_round(request.node, tournament, me.id)
    return await _view(request, tournament, me)


@delete(f"{_ONE}/players/{{user:str}}", status_code=200)
async def remove_player(
    request: ApiRequest, tournament: FromPath[str], user: FromPath[str]
) -> Tournament:
    me = await request.me(Limit.ACTIONS)
    await request.node.write(organising.remove, tournament, me.id, user)
    return await _view(request, tournament, me)


@put(f"{_ONE}/results/{{room:str}}")
async def correct_result(
    request: ApiRequest, tournament: FromPath[str], room: FromPath[str], data: Correction
) -> Tournament:
    me = await request.me(Limit.ACTIONS)
    await request.node.write(organising.correct, tournament, me.id, room, data.result)
    return await _view(request, tournament, me)


@put(f"{_ONE}/chat")
async def switch_chat(
    request: ApiRequest, tournament: FromPath[str], data: ChatSwitch
) -> Tournament:
    me = await request.me(Limit.ACTIONS)
    await organising.switch_chat(request.node, tournament, me.id, is_open=data.open)
    return await _view(request, tournament, me)


@post(f"{_ONE}/end", status_code=200)
async def end_tournament(request: ApiRequest, tournament: FromPath[str]) -> Tournament:
    me = await request.me(Limit.ACTIONS)
    await request.node.write(organising.end, tournament, me.id)
    return await _view(request, tournament, me)


@post(f"{_ONE}/again")
async def run_again(request: ApiRequest, tournament: FromPath[str]) -> TournamentId:
    me = await request.me(Limit.TOURNAMENTS)
    return TournamentId(await request.node.write(organising.run_again, tournament, me.id))


@delete(f"{_ONE}/listing", status_code=200)
async def take_down(
    request: ApiRequest, tournament: FromPath[str], note: FromQuery[str] = ""
) -> Tournament:
    me = await request.moderator()
    await request.node.write(organising.take_down, tournament, me.id, note)
    return await _view(request, tournament, me)


router = Router(
    "/",
    tags=["tournaments"],
    route_handlers=[
        create_tournament,
        list_tournaments,
        get_tournament,
        download_standings,
        download_games,
        list_placings,
        join_tournament,
        pause,
        withdraw,
        start_round,
        remove_player,
        correct_result,
        switch_chat,
        end_tournament,
        run_again,
        take_down,
    ],
)
