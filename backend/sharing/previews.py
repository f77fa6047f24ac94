"""What each kind of share address shows: never more than the API gives a stranger."""

from collections.abc import Awaitable, Callable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from backend.cluster.node import Node
from backend.errors import RefusedError, require
from backend.games import archive
from backend.puzzles import catalogue
from backend.rooms import seating, store
from backend.sharing.drawing import Podium, Scene, Subject
from backend.sharing.words import Words, joined
from backend.tournaments.snapshots import Snapshots
from backend.wire.errors import ErrorCode
from backend.wire.rooms import Status
from backend.wire.tournaments import Ending
from engine.rules import Side
from puzzles.collection import FIRST_DAY, shipped
from puzzles.puzzle import Puzzle

# A day's puzzle is out once that day has begun anywhere.
_EARLIEST_ZONE = timedelta(hours=14)


class Preview(NamedTuple):
    title: str
    description: str
    scene: Subject = None
    indexed: bool = False
    """Whether a search engine may list it."""


class Kind(NamedTuple):
    """The share address `/name/ID` leads to `#/route/ID`.

    `load` takes the id, the language and the node. It refuses an id that names nothing.
    """

    name: str
    route: str
    load: Callable[[str, Words, Node], Awaitable[Preview]]


def plain_preview(words: Words) -> Preview:
    return Preview(words.site_title(), words.site_description())


async def _room(room_id: str, words: Words, _node: Node) -> Preview:
    record = await store.load(room_id)
    room, settings = record.room, record.room.settings
    terms = words.terms(room.size, settings.clock, rated=settings.rated, opening=settings.opening)
    if room.status is Status.CLOSED:
        return Preview(words._("This room is closed."), words.site_description())
    if room.status is Status.WAITING:
        title = words._("{name} invites you to play").format(name=words.name(room.host))
        return Preview(title, joined(terms, words.rule()), indexed=settings.listed)
    if not seating.lets_in(record, None):
        refusal = words._("Both seats are taken, and this room does not allow spectators.")
        return Preview(words.site_title(), refusal)
    x, o = (room.seat_on(side).user for side in Side)
    is_playing = room.status is Status.PLAYING
    standing = words.to_move(room) if is_playing else words.result(room.result, x, o)
    scene = Scene.after(room.size, room.moves) if room.moves else None
    return Preview(words.players(x, o), joined(standing, terms), scene, settings.listed)


async def _game(game_id: str, words: Words, _node: Node) -> Preview:
    """It is not indexed, since the archive does not know whether its room was private."""
    game = await archive.game_with_id(game_id)
    x, o = game.x.user, game.o.user
    terms = words.terms(game.size, game.clock, rated=game.rated, opening=game.opening)
    description = joined(words.result(game.result, x, o), terms)
    return Preview(words.players(x, o), description, Scene.after(game.size, game.moves))


async def _tournament(tournament: str, words: Words, node: Node) -> Preview:
    snapshot = await node.local(Snapshots).latest(tournament)
    record, terms = snapshot.record, snapshot.record.terms
    if record.ending is Ending.MODERATOR:
        return Preview(words._("This tournament is over."), words.site_description())
    description = joined(
        *(words.winner(row.user) for row in snapshot.podium if row.rank == 1),
        words.tournament(terms),
        words.player_count(record.players),
        words.terms(terms.size, terms.clock, rated=terms.rated, opening=terms.opening),
    )
    return Preview(words.quoted(terms.name), description, Podium(), terms.listed)


async def _community_puzzle(puzzle_id: str, words: Words, _node: Node) -> Preview:
    shown = await catalogue.with_id(puzzle_id)
    author = words._("A puzzle by {name}").format(name=words.name(shown.author))
    return _puzzle(shown.puzzle, words, words.quoted(shown.title), author)


async def _daily_puzzle(text: str, words: Words, node: Node) -> Preview:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise RefusedError(ErrorCode.NOT_FOUND) from None
    latest = (datetime.fromtimestamp(node.now(), UTC) + _EARLIEST_ZONE).date()
    require(str(day) == text and min(FIRST_DAY, latest) <= day <= latest, ErrorCode.NOT_FOUND)
    title = joined(words._("Daily puzzle"), words.day(day))
    return _puzzle(shipped().daily(day), words, title, words.rule())


def _puzzle(puzzle: Puzzle, words: Words, title: str, more: str) -> Preview:
    """The position and the task. A theme would give the answer away."""
    description = joined(words.turn(puzzle.to_move), words.goal(puzzle.length), more)
    return Preview(title, description, Scene(puzzle.size, puzzle.x, puzzle.o), indexed=True)


KINDS = (
    Kind("room", "room", _room),
    Kind("game", "game", _game),
    Kind("tournament", "tournament", _tournament),
    Kind("puzzle", "puzzle", _community_puzzle),
    Kind("daily", "puzzles/daily", _daily_puzzle),
)
