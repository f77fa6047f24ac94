"""A player's points. They are always counted afresh, so a correction is no special case."""

from collections.abc import Sequence

from backend.tournaments.record import Game, Tally
from backend.wire.tournaments import SHEET_LENGTH, STREAK_WINS, Kind

BYE_POINTS = 1.0
ARENA_WIN = 2


def tally(kind: Kind, person: str, games: Sequence[Game], byes: Sequence[int] = ()) -> Tally:
    """`games` are the person's finished ones, in order."""
    shares = [(game, share) for game in games if (share := game.share_of(person)) is not None]
    met = tuple((game.opponent_of(person), game.share_of(person)) for game in games)
    if kind is Kind.ARENA:
        (sheet, streak), met = _arena_points(shares), met[-1:]
    else:
        by_round = {game.round: share for game, share in shares} | dict.fromkeys(byes, BYE_POINTS)
        sheet, streak = [by_round[number] for number in sorted(by_round)], False
    played = [share for game, share in shares if not game.forfeit]
    balance = run = 0
    for game in games:
        step = 1 if game.opener == person else -1
        balance, run = balance + step, run + step if run * step > 0 else step
    return Tally(
        score=float(sum(sheet)),
        played=len(played),
        wins=played.count(1),
        streak=streak,
        sheet=tuple(sheet[-SHEET_LENGTH:]),
        met=met,
        balance=balance,
        run=run,
    )


def _arena_points(shares: Sequence[tuple[Game, float]]) -> tuple[list[float], bool]:
    """Each game's, and whether the next is doubled. A win by forfeit stands outside any streak."""
    points: list[float] = []
    wins = 0
    for game, share in shares:
        if game.forfeit and share == 1:
            points.append(float(ARENA_WIN))
            continue
        points.append(ARENA_WIN * share * (2 if wins >= STREAK_WINS else 1))
        wins = wins + 1 if share == 1 else 0
    return points, wins >= STREAK_WINS
