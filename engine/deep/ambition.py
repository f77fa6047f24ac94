"""Playing for a win: to the top level, a draw is a little worse than an even game (contempt)."""

from dataclasses import dataclass

from engine.deep.network import DeepNetwork
from engine.network import Evaluation
from engine.position import Position

CONTEMPT = 0.2


@dataclass(frozen=True)
class Ambitious:
    network: DeepNetwork
    colour: int
    """The side that wants no draw."""

    def __call__(self, position: Position) -> Evaluation:
        policy, value, draw = self.network.judge(position)
        cost = CONTEMPT * draw
        return Evaluation(policy, value - cost if position.turn == self.colour else value + cost)
