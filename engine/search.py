"""Best-first search (PUCT) over an evaluator, with the threat solver's proofs backed up."""

from __future__ import annotations

from contextlib import suppress
from math import sqrt

import numpy as np

from engine.evaluation import Evaluator
from engine.position import Position
from engine.threats import OutOfWorkError, Solver, forced_replies

_EXPLORATION = 1.1
# An untried move is taken to be this much worse than the position it is played from.
_DOUBT = 0.2
_LEAF_LENGTH = 10
_LEAF_WORK = 12
_PROVE_AT = frozenset({16, 64, 256, 1024, 4096})
_LAST_HOPE_WORK = 60
_MOST_WORK = 1000


class Node:
    """A position in the tree. Its figures are for the side to move in it."""

    __slots__ = ("children", "moves", "priors", "proof", "total", "visits")

    def __init__(self) -> None:
        self.visits = 0
        self.total = 0.0
        # n: wins within n moves. -n: the opponent wins within n more moves. 0: unknown.
        self.proof = 0
        # Every move that could matter, most promising first; `children` are those tried so far.
        self.moves: list[int] = []
        self.priors: list[float] = []
        self.children: list[Node] = []

    @property
    def value(self) -> float:
        if self.proof:
            return 1.0 if self.proof > 0 else -1.0
        return self.total / self.visits if self.visits else 0.0

    def select(self) -> int:
        """The index of the move to look into next."""
        spread = _EXPLORATION * sqrt(self.visits + 1)
        best, best_score = len(self.children), -9.0
        if best < len(self.moves):
            best_score = self.value - _DOUBT + spread * self.priors[best]
        for index, child in enumerate(self.children):
            if not child.proof:
                visits = child.visits
                score = spread * self.priors[index] / (1 + visits) - child.total / (visits or 1)
                if score > best_score:
                    best, best_score = index, score
        return best

    def learn(self, child: Node) -> None:
        """Take in that `child` is proved."""
        if child.proof < 0:
            self.proof = 1 - child.proof
        elif len(self.children) == len(self.moves) and all(c.proof for c in self.children):
            self.proof = -max(c.proof for c in self.children)

    def ranked(self) -> list[tuple[int, Node]]:
        """The moves tried, best first: quick wins, then the most searched, then slow losses."""

        def merit(child: Node) -> tuple[float, ...]:
            if child.proof:
                return (1 if child.proof < 0 else -1), child.proof
            return 0, child.visits, -child.value

        tried = zip(self.moves, self.children, strict=False)
        return sorted(tried, key=lambda pair: merit(pair[1]), reverse=True)


class Search:
    """Grows a tree from a position in which the side to move cannot win at once."""

    def __init__(self, position: Position, evaluator: Evaluator) -> None:
        self.position = position
        self.playouts = 0
        self.root = Node()
        self._evaluator = evaluator
        self._fours = Solver(position, threes=False)
        self._threes = Solver(position, threes=True)
        self._list_moves(self.root, forced_replies(position))

    @property
    def has_choice(self) -> bool:
        """Whether two or more moves are not yet proved to lose."""
        return len(self.root.moves) - sum(child.proof > 0 for child in self.root.children) > 1

    def playout(self) -> None:
        """Walk down the most promising line, judge one new position, and back the result up."""
        position, node = self.position, self.root
        ply, path = position.ply, [node]
        value = None
        while value is None:
            if not node.moves:
                value = self._expand(node)
                continue
            index = node.select()
            if index == len(node.children):
                node.children.append(Node())
            position.push(node.moves[index])
            parent, node = node, node.children[index]
            path.append(node)
            if self._prove_by_threes(node, parent):
                value = 1.0
        position.rewind(ply)
        self.playouts += 1

        while path[-1].proof and len(path) > 1:
            proved = path.pop()
            path[-1].learn(proved)
            # A move that loses at first sight will not be played: it says nothing of the others.
            if not path[-1].proof and not proved.visits:
                return
            value = -1.0
        for node in reversed(path):
            node.visits += 1
            node.total += value
            value = -value

    def _prove_by_threes(self, node: Node, parent: Node) -> bool:
        """Spend the dearer solver on nodes that matter: the much visited, and last hopes."""
        if node.visits in _PROVE_AT:
            work = min(2 * node.visits, _MOST_WORK)
        elif not node.visits and parent.children[0].proof and parent.children[-2].proof:
            work = _LAST_HOPE_WORK
        else:
            return False
        with suppress(OutOfWorkError):
            if win := self._threes.shortest(_LEAF_LENGTH, work):
                node.proof = win.length
        return bool(node.proof)

    def _expand(self, node: Node) -> float | None:
        """Prove or evaluate a new node. None if its one sensible move should just be followed."""
        position = self.position
        with suppress(OutOfWorkError):
            if win := self._fours.find(_LEAF_LENGTH, _LEAF_WORK):
                node.proof = win.length
                return 1.0
        if position.is_full:
            return 0.0
        replies = forced_replies(position)
        if replies and len(replies) == 1:
            node.moves, node.priors = replies, [1.0]
            return None
        return self._list_moves(node, replies)

    def _list_moves(self, node: Node, replies: list[int] | None) -> float:
        position = self.position
        if replies == []:
            node.proof = -1 if position.wins(1 - position.turn) else -2
            return -1.0
        policy, value = self._evaluator(position)
        moves = np.array(replies) if replies else np.flatnonzero(policy > -np.inf)
        logits = policy[moves]
        order = np.argsort(-logits, kind="stable")
        priors = np.exp(logits[order] - logits[order[0]])
        node.moves, node.priors = moves[order].tolist(), (priors / priors.sum()).tolist()
        return value
