"""Best-first search over the network, with the threat solver's proofs backed up.

No move is ever left out of a node but those that are sure to lose, so the tree's proofs are exact.
"""

from __future__ import annotations

from dataclasses import dataclass

from engine.network import Evaluation, Judge
from engine.position import Position
from engine.threats import (
    HastySolver,
    LearningSolver,
    OutOfWorkError,
    Solver,
    Win,
    Wins,
    forced_replies,
    known_win,
    winning_line,
)
from engine.tree import DOUBT, Node
from engine.zones import zone_of

_LEAF_LENGTH = 10
_LEAF_WORK = 12
_LAST_HOPE_WORK = 30
_MOST_WINS_KEPT = 50_000
_LIKELY_REPLIES = 4
# In a more even game no proof is near, and the time is better spent on playouts.
_ONE_SIDED = 0.5
# Above this value a node looks won. It gets so much solving for each visit, saved up over so many.
_LOOKS_WON, _WORK_PER_VISIT, _MOST_VISITS_SAVED = 0.8, 16, 16


@dataclass(frozen=True)
class Style:
    doubt: float = DOUBT
    zones: bool = False
    """The proof that refutes one move refutes all that could not disturb it."""
    proving: bool = False
    """The solver works wherever the network sees a win, since its values then show no way."""


PLAIN = Style()
DEEP = Style(doubt=0.1, zones=True)
PROVING = Style(doubt=0.1, zones=True, proving=True)


class Search:
    """Grows a tree from a position. Given an `earlier` search, it keeps what still applies."""

    def __init__(
        self,
        position: Position,
        network: Judge,
        earlier: Search | None = None,
        style: Style = PLAIN,
    ) -> None:
        self.position = position
        self.playouts = 0
        self.root = Node()
        self.wins: Wins = ({}, {})
        self._network, self._style = network, style
        self._stones, self._turn = position.stones, position.turn
        self._evaluations: tuple[dict[int, Evaluation], ...] = ({}, {})
        if earlier and earlier._is_of_use(position):
            self.wins = earlier.wins
            # Another judge's values would mislead. Its proofs hold.
            if earlier._network == network:
                self.root = earlier._node_of(position) or self.root
            # A zone says that a position is won, and a pruned node that it is lost, but not how.
            how = known_win(position, self.wins) if self.root.proof > 0 else self.root.children
            if self.root.proof and not how:
                self.root = Node()
        self._hasty = HastySolver(position, self.wins)
        self.fours = Solver(position, threes=False, wins=self.wins)
        self.threes = (
            LearningSolver(position, self.wins)
            if style.proving
            else Solver(position, threes=True, wins=self.wins)
        )

    def _is_of_use(self, position: Position) -> bool:
        if position.size != self.position.size:
            return False
        return sum(map(len, self.wins)) < _MOST_WINS_KEPT or bool(known_win(position, self.wins))

    def _node_of(self, position: Position) -> Node | None:
        """The node of a later position, if the moves between are in the tree."""
        node, stones, turn = self.root, self._stones, self._turn
        while stones != position.stones:
            played = [c for c in node.children if position.stones >> 2 * c.move + turn & 1]
            if not played:
                return None
            node = played[0]
            stones, turn = stones | 1 << 2 * node.move + turn, 1 - turn
        return node if turn == position.turn else None

    @property
    def nodes(self) -> int:
        """The playouts, and the positions that the solvers looked at."""
        return self.playouts + self._hasty.nodes + self.fours.nodes + self.threes.nodes

    @property
    def has_choice(self) -> bool:
        """Whether two or more moves are not yet proved to lose."""
        hopes = sum(not child.proof for child in self.root.children)
        return hopes > 1 or self.root.has_untried

    def winning_line(self) -> list[int]:
        """A far stone may last longest only because the win found against it is a slow one."""

        def likely() -> list[int]:
            policy = self._network(self.position).policy
            best_first = (-policy).argsort()[:_LIKELY_REPLIES].tolist()
            empty = self.position.empty_cells()
            return [cell for cell in best_first if cell in empty]

        return winning_line(self.position, self.wins, likely)

    def playout(self, first: Node | None = None) -> None:
        """Walk down the most promising line, judge one new position, and back the result up.

        `first` is an unproved child of the root to go through, whatever its promise.
        """
        position, node, style = self.position, self.root, self._style
        ply, path = position.ply, [node]
        is_proving = style.proving and abs(node.value) > _ONE_SIDED
        value = None
        while value is None:
            if not (node.children or node.offer):
                value = self._expand(node)
                continue
            parent, node, first = node, first or node.select(style.doubt), None
            position.push(node.move)
            path.append(node)
            if not node.visits:
                # Where the likelier moves have lost, the solver refutes nine in ten of the next.
                if parent.children[0].proof and parent.children[-2].proof:
                    value = self._solve(node, _LAST_HOPE_WORK)
            elif is_proving and (work := _work_due(node)):
                value = self._solve(node, work)
        self.playouts += 1

        while path[-1].proof and len(path) > 1:
            proved = path.pop()
            if style.zones and proved.proof > 0 and path[-1].children[0].proof:
                self._refute_alike(path[-1], proved)
            position.pop()
            self._learn(path[-1], proved)
            # A move that loses at first sight will not be played: it says nothing of the others.
            if not path[-1].proof and not proved.visits:
                path = []
                break
            value = -1.0
        position.rewind(ply)
        for node in reversed(path):
            node.visits += 1
            node.total += value
            value = -value

    def _learn(self, node: Node, child: Node) -> None:
        """Take in that `child` is proved. The position is that of `node`."""
        if child.proof < 0:
            position = self.position
            win = known_win(position, self.wins)
            if not win or win.length > 1 - child.proof:
                win = self.wins[position.turn][position.stones] = Win(child.move, 1 - child.proof)
            node.proof = win.length
        elif not node.has_untried and all(other.proof for other in node.children):
            node.proof = -max(other.proof for other in node.children)

    def _refute_alike(self, node: Node, refuted: Node) -> None:
        """The position is that of `refuted`, a child of `node`."""
        if node.untried and (zone := zone_of(self.position, self.wins)):
            node.refute_all_but(set(zone), refuted.proof)

    def _solve(self, node: Node, work: int) -> float | None:
        """Look for a win by threes. At any new node it would succeed 3% of the time."""
        try:
            win = known_win(self.position, self.wins) or self.threes.shortest(_LEAF_LENGTH, work)
        except OutOfWorkError:
            return None
        if not win:
            return None
        node.proof = win.length
        return 1.0

    def _expand(self, node: Node) -> float | None:
        """Prove or evaluate a new node. None if its one sensible move should just be followed."""
        position = self.position
        try:
            win = known_win(position, self.wins) or self._hasty.find(_LEAF_LENGTH, _LEAF_WORK)
        except OutOfWorkError:
            win = None
        if win:
            node.proof = win.length
            return 1.0
        if position.is_full:
            return 0.0
        # The network never learns the first move, since its games start from scattered stones.
        replies = forced_replies(position) if position.stones else [position.centre]
        if replies == []:
            node.proof = -1 if position.wins(1 - position.turn) else -2
            return -1.0
        if replies and len(replies) == 1:
            node.children.append(Node(replies[0]))
            return None
        # Other orders of the same moves lead to the same position.
        known = self._evaluations[position.turn]
        if not (evaluation := known.get(position.stones)):
            evaluation = known[position.stones] = self._network(position)
        policy, value = evaluation
        node.offer = (replies, policy.take(replies)) if replies else (range(len(policy)), policy)
        return value


def _work_due(node: Node) -> int:
    """The solver's turn comes after 1, 2, 4, 8 and 16 visits, and then after every 16."""
    saved = min(node.visits, _MOST_VISITS_SAVED)
    is_due = node.visits & (saved - 1) == 0
    return _WORK_PER_VISIT * saved if is_due and node.value > _LOOKS_WON else 0
