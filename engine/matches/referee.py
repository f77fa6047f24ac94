"""Games between two players, judged under our rule."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from enum import Enum
from functools import partial
from itertools import product, starmap
from multiprocessing import get_context
from typing import Protocol, TypeAlias

from engine.matches.elo import Score
from engine.rules import Game, Outcome, Point, RuleError, Side

Mover: TypeAlias = Callable[[Game], Point]


class Player(Protocol):
    """For parallel games a player must pickle, since each game is sent to another process."""

    def seat(self, opening: Game) -> AbstractContextManager[Mover]:
        """Get ready for one game. A player that runs out of time raises `TimeoutError`."""


class Ending(Enum):
    LINE = "a winning line"
    FULL_BOARD = "a full board"
    DEADLOCK = "no room left for a win"
    ILLEGAL_MOVE = "an illegal move"
    TIMEOUT = "a timeout"
    CRASH = "a crash"


@dataclass(frozen=True)
class Played:
    game: Game
    first_side: Side
    """The stones of the match's first player."""
    outcome: Outcome
    ending: Ending
    fault: str | None = None
    """What the loser did wrong, if the game was forfeited."""


def play_match(
    first: Player, second: Player, openings: Iterable[Game], jobs: int = 1
) -> Generator[Played, None, None]:
    """Each opening with `first` as X and then as O, in that order however many `jobs` run."""
    play = partial(play_game, first, second)
    pairings = product(openings, Side)
    if jobs == 1:
        yield from starmap(play, pairings)
        return
    games: deque[Future[Played]] = deque()
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for pairing in pairings:
            games.append(pool.submit(play, *pairing))
            # A game queued in the pool cannot be called off, so none is until a process is free.
            if len(running := [game for game in games if not game.done()]) >= jobs:
                wait(running, return_when=FIRST_COMPLETED)
            while games and games[0].done():
                yield games.popleft().result()
        yield from (game.result() for game in games)


def play_game(first: Player, second: Player, opening: Game, first_side: Side) -> Played:
    game, movers = opening, {}
    with ExitStack() as seats:
        try:
            for side, player in ((first_side, first), (first_side.other, second)):
                movers[side] = seats.enter_context(player.seat(opening))
            while not (game.outcome or game.board.is_deadlocked()):
                side = game.turn
                game = game.play(movers[side](game))
        except Exception as error:  # Whatever a player does costs it one game, not the match.
            fault = str(error) or type(error).__name__
            return Played(game, first_side, Outcome.won_by(side.other), _forfeit(error), fault)
    if not game.outcome:
        return Played(game, first_side, Outcome.DRAW, Ending.DEADLOCK)
    ending = Ending.LINE if game.outcome.winner else Ending.FULL_BOARD
    return Played(game, first_side, game.outcome, ending)


def score(games: Iterable[Played]) -> Score:
    """The first player's score."""
    results = [(played.outcome.winner, played.first_side) for played in games]
    wins = sum(winner is side for winner, side in results)
    draws = sum(winner is None for winner, _ in results)
    return Score(wins, draws, len(results) - wins - draws)


def pair_counts(games: Sequence[Played]) -> list[int]:
    """How many of the finished openings gave the first player 0, 0.5, 1, 1.5 and 2 points."""
    halves = [round(2 * score(pair).points) for pair in zip(games[::2], games[1::2], strict=False)]
    return [halves.count(number) for number in range(5)]


def _forfeit(error: Exception) -> Ending:
    if isinstance(error, RuleError):
        return Ending.ILLEGAL_MOVE
    return Ending.TIMEOUT if isinstance(error, TimeoutError) else Ending.CRASH
