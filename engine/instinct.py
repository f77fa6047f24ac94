"""The middle levels: the network's first impression, with no looking ahead."""

from dataclasses import dataclass
from math import log
from random import Random

from engine.network import Judge, shipped_network
from engine.position import Position
from engine.rules import Board, Point
from engine.threats import forced_replies, known_win, last_stand


@dataclass(frozen=True)
class Instinct:
    whim: float
    """The temperature of its choice: at 0 the likeliest move, at 1 each as often as is likely."""

    def choose(self, board: Board, rng: Random, network: Judge | None = None) -> Point:
        position = Position(board)
        if not position.stones:
            return board.centre
        if win := known_win(position, ({}, {})):
            return position.point(win.move)
        replies = forced_replies(position)
        if replies == []:
            return position.point(last_stand(position))
        policy = (network or shipped_network())(position).policy.tolist()

        def appeal(cell: int) -> float:
            luck = -log(rng.expovariate(1) or 1)
            return float(policy[cell] + self.whim * luck)

        return position.point(max(replies or position.empty_cells(), key=appeal))
