"""The nodes of the search tree, and the choice of which move to look into next (PUCT)."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from math import exp, inf, sqrt

import numpy as np

from engine.weights import Floats

EXPLORATION = 1.1
# An untried move is taken to be this much worse than the position it is played from.
DOUBT = 0.2


class _Untried:
    """Hands out moves, likeliest first. Few are ever asked for, so they are not sorted."""

    __slots__ = ("_index", "_logits", "_moves", "_scale", "prior")

    def __init__(self, moves: Sequence[int], logits: Floats) -> None:
        self._moves = moves
        self._index = int(logits.argmax())
        self._logits = logits - logits[self._index]
        self._scale = self.prior = 1 / float(np.add.reduce(np.exp(self._logits)))

    def take(self) -> tuple[Node, bool]:
        """A node for the next move, and whether that was the last."""
        node = Node(self._moves[self._index], self.prior)
        return node, not self._drop(self._index)

    def keep(self, moves: Collection[int]) -> bool:
        """Drop all other moves, and say whether any is left."""
        return self._drop([index for index, move in enumerate(self._moves) if move not in moves])

    def _drop(self, indices: int | list[int]) -> bool:
        """Go on to the likeliest of the moves that are left, and say whether there is one."""
        logits = self._logits
        logits[indices] = -inf
        self._index = int(logits.argmax())
        logit = logits.item(self._index)
        self.prior = exp(logit) * self._scale
        return bool(logit > -inf)


class Node:
    """The position after `move`. Its figures are for the side to move in it."""

    __slots__ = ("children", "move", "offer", "prior", "proof", "total", "untried", "visits")

    def __init__(self, move: int = -1, prior: float = 1.0) -> None:
        self.move = move
        self.prior = prior
        self.visits = 0
        self.total = 0.0
        # n: wins within n moves. -n: the opponent wins within n more moves. 0: unknown.
        self.proof = 0
        self.children: list[Node] = []
        # Every move that could matter, and its logit. Most nodes are never come back to, so
        # these become `untried` only on the second visit.
        self.offer: tuple[Sequence[int], Floats] | None = None
        self.untried: _Untried | None = None

    @property
    def value(self) -> float:
        if self.proof:
            return 1.0 if self.proof > 0 else -1.0
        return self.total / self.visits if self.visits else 0.0

    @property
    def has_untried(self) -> bool:
        return bool(self.offer or self.untried)

    def try_next(self) -> Node:
        """Add a child for the likeliest move that has none."""
        untried = self.untried
        if self.offer:
            untried, self.offer = _Untried(*self.offer), None
        assert untried
        child, last = untried.take()
        self.untried = None if last else untried
        self.children.append(child)
        return child

    def refute_all_but(self, moves: Collection[int], length: int) -> None:
        """Every other move loses within `length`. The node has a child already."""
        for child in self.children:
            if not child.proof and child.move not in moves:
                child.proof = length
        if self.untried and not self.untried.keep(moves):
            self.untried = None

    def select(self, doubt: float = DOUBT) -> Node:
        """The child to look into next."""
        spread = EXPLORATION * sqrt(self.visits + 1)
        best, best_score = None, -inf
        if self.untried:
            best_score = self.total / (self.visits or 1) - doubt + spread * self.untried.prior
        for child in self.children:
            if not child.proof:
                visits = child.visits
                score = spread * child.prior / (1 + visits) - child.total / (visits or 1)
                if score > best_score:
                    best, best_score = child, score
        return best or self.try_next()

    def ranked(self) -> list[Node]:
        """The children, best first: quick wins, then the most searched, then slow losses."""

        def merit(child: Node) -> tuple[float, ...]:
            if child.proof:
                return (1 if child.proof < 0 else -1), child.proof, child.visits
            return 0, child.visits, -child.value

        return sorted(self.children, key=merit, reverse=True)
