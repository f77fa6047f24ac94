"""Turns an event into the facts that quests ask for."""

from binascii import crc32
from collections.abc import Iterable, Iterator
from datetime import date
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from backend.wire.profiles import FinishedGame
from engine.rules import Game, Outcome, Side
from puzzles.puzzle import RULE_THEMES, Theme
from web.py.quests import tactics
from web.py.shell.events import (
    GamePlayed,
    GameReviewed,
    LessonDone,
    PlayerEvent,
    PuzzlePublished,
    PuzzleSolved,
    TournamentFinished,
)

# The shortest game that a line can win. One that is given up sooner was hardly played.
_LEAST_STONES = 9
_QUICK_WIN = 10
_LONG_GAME = 60
_DEEP_PUZZLE = 5
_FOURS_TO_COME_BACK = 3
_PODIUM_PLACES = 3


class Fact(Enum):
    GAME = auto()
    FRIEND = auto()
    """Against a person, at this device or online."""
    ONLINE = auto()
    RATED = auto()
    CORRESPONDENCE = auto()
    SMALL_BOARD = auto()
    LARGE_BOARD = auto()
    LONG_GAME = auto()

    # These need a side of one's own, and a game with no help.
    BLOCKED_FOUR = auto()
    CLOSED_FAR_END = auto()
    WON = auto()
    WON_AS_O = auto()
    WON_QUICKLY = auto()
    WON_BY_OVERLINE = auto()
    WON_BY_DIAGONAL = auto()
    WON_AT_EDGE = auto()
    CAME_BACK = auto()

    PUZZLE = auto()
    CLEAN = auto()
    DAILY = auto()
    COMMUNITY = auto()
    DEEP_PUZZLE = auto()
    RULE_PUZZLE = auto()
    PUBLISHED = auto()
    LESSON = auto()
    REVIEW = auto()
    TOURNAMENT = auto()
    PODIUM = auto()


class Beat(NamedTuple):
    """The computer was beaten at this level or a higher one."""

    level: int


Need: TypeAlias = Fact | Beat | Theme


class QuestEvent(NamedTuple):
    """`mark` is the same wherever and however often the same event is told."""

    day: date
    mark: int
    facts: frozenset[Need]


def quest_event_of(event: PlayerEvent, today: date) -> QuestEvent | None:
    match event:
        case GamePlayed(game) if _was_played(game, event.opening_stones):
            return _quest_event(today, f"game {event.level} {_moves(game)}", _local_facts(event))
        case GameReviewed(game) if _was_played(game):
            return _quest_event(today, f"review {_moves(game)}", [Fact.REVIEW])
        case PuzzleSolved(puzzle) if not event.own:
            return _quest_event(event.daily or today, f"puzzle {puzzle.id}", _puzzle_facts(event))
        case PuzzlePublished(name):
            return _quest_event(today, f"published {name}", [Fact.PUBLISHED])
        case LessonDone(name):
            return _quest_event(today, f"lesson {name}", [Fact.LESSON])
        case TournamentFinished(name, place, players, games) if games:
            # With no more players than places, everyone would be on the podium.
            podium = _holding({Fact.PODIUM: place <= _PODIUM_PLACES < players})
            return _quest_event(today, f"tournament {name}", [Fact.TOURNAMENT, *podium])
    return None


def quest_event_of_online(filed: FinishedGame, person: str) -> QuestEvent | None:
    """It belongs to the day on which the game ended, whenever the player comes to see it."""
    game = Game.new(filed.size, filed.moves)
    if not _was_played(game, filed.opening_stones):
        return None
    side = Side.X if filed.x.user.id == person else Side.O
    facts = [Fact.FRIEND, Fact.ONLINE, *_game_facts(game), *_own_facts(game, side, filed.result)]
    facts += _holding(
        {Fact.RATED: filed.rated, Fact.CORRESPONDENCE: filed.clock and filed.clock.days}
    )
    return _quest_event(date.fromtimestamp(filed.ended_at), f"online {filed.id}", facts)


def _quest_event(day: date, identity: str, facts: Iterable[Need]) -> QuestEvent:
    return QuestEvent(day, crc32(identity.encode()), frozenset(facts))


def _holding(claims: dict[Fact, object]) -> list[Fact]:
    return [fact for fact, holds in claims.items() if holds]


def _moves(game: Game) -> str:
    return " ".join(map(str, (game.size, *game.moves)))


def _was_played(game: Game, opening_stones: int = 0) -> bool:
    is_long_enough = bool(game.outcome) or len(game.moves) - opening_stones >= _LEAST_STONES
    return is_long_enough and not (game.start.x or game.start.o)


def _local_facts(event: GamePlayed) -> Iterator[Need]:
    yield from _game_facts(event.game)
    if event.level is None:
        yield Fact.FRIEND
    elif not event.helped:
        yield from _own_facts(event.game, event.side, event.outcome)
        if event.outcome.winner is event.side:
            yield from map(Beat, range(1, event.level + 1))


def _game_facts(game: Game) -> list[Fact]:
    return _holding(
        {
            Fact.GAME: True,
            Fact.SMALL_BOARD: game.size == 10,
            Fact.LARGE_BOARD: game.size == 20,
            Fact.LONG_GAME: len(game.moves) >= _LONG_GAME,
        }
    )


def _own_facts(game: Game, side: Side, outcome: Outcome) -> list[Fact]:
    moves = list(tactics.own_moves(game, side))
    blocks = sum(tactics.blocks_four(*move) for move in moves)
    won, lines = outcome.winner is side, tactics.winning_lines(game, side)
    ends = [(line.points[0], line.points[-1]) for line in lines]
    return _holding(
        {
            Fact.BLOCKED_FOUR: blocks,
            Fact.CLOSED_FAR_END: any(tactics.closes_far_end(*move) for move in moves),
            Fact.WON: won,
            Fact.WON_AS_O: won and side is Side.O,
            Fact.WON_QUICKLY: lines and len(moves) <= _QUICK_WIN,
            Fact.WON_BY_OVERLINE: any(len(line.points) > 5 for line in lines),
            Fact.WON_BY_DIAGONAL: any(a.col != b.col and a.row != b.row for a, b in ends),
            Fact.WON_AT_EDGE: any(tactics.touches_edge(game.board, line) for line in lines),
            Fact.CAME_BACK: won and blocks >= _FOURS_TO_COME_BACK,
        }
    )


def _puzzle_facts(event: PuzzleSolved) -> list[Need]:
    puzzle = event.puzzle
    facts: dict[Fact, object] = {
        Fact.PUZZLE: True,
        Fact.CLEAN: event.clean,
        Fact.DAILY: event.daily,
        Fact.COMMUNITY: event.community,
        Fact.DEEP_PUZZLE: puzzle.length >= _DEEP_PUZZLE,
        Fact.RULE_PUZZLE: RULE_THEMES.intersection(puzzle.themes),
    }
    return [*_holding(facts), *puzzle.themes]
