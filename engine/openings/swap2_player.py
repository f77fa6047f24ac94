"""How the computer proposes and chooses in Swap2."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from time import monotonic

from engine.levels import LEVELS, MOST_SECONDS
from engine.network import shipped_network
from engine.openings.balanced import Moves, deal
from engine.openings.swap2 import Choice, Step, Swap2
from engine.position import Position
from engine.rules import Board, Game, Point, RuleError, Side
from engine.slices import Thought
from engine.thinking import Effort, analyse

# Values run from -1 to 1. Within this of 0, neither side is worth taking.
CLOSE = 0.05
# The top level's work is fixed too, and fits its time on a slow phone.
_MOST_PLAYOUTS = 800
_ERROR_OF_LEVEL_1 = 0.4
_FIRST_SEARCHING_LEVEL = 9
_FINALISTS = 4
_REACH = 2


@dataclass(frozen=True)
class _Judgement:
    playouts: int
    """For one act. With none, the network's first impression decides."""
    error: float
    """The standard deviation of what it adds to each value."""

    @classmethod
    def of(cls, level: int) -> "_Judgement":
        if isinstance(player := LEVELS[level], Effort):
            return cls(min(player.playouts, _MOST_PLAYOUTS), 0)
        below = (_FIRST_SEARCHING_LEVEL - level) / (_FIRST_SEARCHING_LEVEL - 1)
        return cls(0, _ERROR_OF_LEVEL_1 * below**2)


def next_act(
    size: int,
    moves: Sequence[Point],
    swap2: Swap2,
    level: int,
    rng: Random,
    seconds: float = MOST_SECONDS,
) -> Thought[Moves | Choice]:
    """All the stones that the step still needs, in order, or the choice that it asks for."""
    game, step = Game.new(size, moves), swap2.step(len(moves))
    if step is Step.PLAY:
        raise RuleError("the sides have been taken")
    if not moves:
        return deal(size, rng, stones=3)
    judgement = _Judgement.of(level)
    if not (offered := swap2.offered(len(moves))):
        return (yield from _level_out(game, swap2.stones - len(moves), judgement, rng, seconds))
    lead = yield from _lead_of_x(game.board, judgement.playouts, seconds)
    lead += rng.gauss(0, judgement.error)
    if abs(lead) < CLOSE and Choice.PLACE_TWO in offered:
        return Choice.PLACE_TWO
    return Choice.TAKE_X if lead > 0 else Choice.TAKE_O


def _lead_of_x(board: Board, playouts: int, seconds: float) -> Thought[float]:
    if playouts and seconds > 0:
        value = (yield from analyse(board, Effort(playouts, playouts // 4), seconds)).value
    else:
        value = shipped_network()(Position(board)).value
        yield
    return value if board.turn is Side.X else -value


def _level_out(
    game: Game, count: int, judgement: _Judgement, rng: Random, seconds: float
) -> Thought[Moves]:
    """Glances at many ways to add the stones, and searches the few that look most level."""
    deadline = monotonic() + seconds
    gaps: dict[Moves, float] = {}
    for _ in range(24 + judgement.playouts // 8):
        tried = game
        for _ in range(count):
            tried = tried.play(rng.choice(points_in_contact(tried.board)))
        lead = yield from _lead_of_x(tried.board, 0, 0)
        gaps[tried.moves] = abs(lead + rng.gauss(0, judgement.error))
        if monotonic() > deadline:
            break
    finalists = sorted(gaps, key=gaps.__getitem__)[:_FINALISTS]
    if judgement.playouts:
        for moves in finalists:
            board, playouts = Game.new(game.size, moves).board, judgement.playouts // _FINALISTS
            gaps[moves] = abs((yield from _lead_of_x(board, playouts, deadline - monotonic())))
    return min(finalists, key=gaps.__getitem__)[-count:]


def points_in_contact(board: Board) -> list[Point]:
    """The empty points near a stone. Each is listed once for every stone that it is near."""
    reach = range(-_REACH, _REACH + 1)
    stones = sorted(board.x | board.o)
    near = (stone.step((across, up)) for stone in stones for across in reach for up in reach)
    return [point for point in near if board.is_empty(point)]
