"""The match that decides whether new weights ship. The real engine plays it, under the referee."""

from engine.matches.elo import Score
from engine.matches.referee import play_match, score
from engine.thinking import Effort
from training.openings import level_openings
from training.players import Contender

PASS_MARK = 0.55
_SIZES = (15, 15, 15, 20)


def challenge(new: bytes, old: bytes, pairs: int, playouts: int, seed: int, jobs: int) -> Score:
    """The score of the new weights, with each colour in so many openings."""
    effort = Effort(playouts, solver_nodes=playouts // 4, deep=True)
    openings = level_openings(_SIZES, pairs, seed)
    return score(play_match(Contender(effort, new), Contender(effort, old), openings, jobs))
