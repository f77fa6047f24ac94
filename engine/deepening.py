"""Analysis that goes on for as long as it is asked to, in bounded memory."""

from collections.abc import Iterator
from time import monotonic

from engine.reasons import explain
from engine.review import Assessment, Progress
from engine.rules import Board
from engine.slices import Thought
from engine.thinking import Effort, Memory, analyse
from engine.threats import Wins
from engine.tree import Node

# A node holds a policy for the whole board, so it weighs about 1.3 KB on 15×15.
MOST_NODES = 16_000
# Below the number at which a search would drop its whole tree.
MOST_WINS = 30_000
_CANDIDATES = 3
# The first step is a glance. Each is then twice as long as the last, up to a second.
_FIRST_STEP, _LAST_STEP = Effort(playouts=170, solver_nodes=500), Effort(4000, 32_000)
_STEP_SECONDS = 1.0


class Deepening:
    """The search of one position. Each `step` goes on from the last."""

    def __init__(
        self,
        board: Board,
        most_nodes: int = MOST_NODES,
        most_wins: int = MOST_WINS,
        memory: Memory | None = None,
    ) -> None:
        """With the `memory` of another position's search, it keeps what still applies."""
        self.board, self.memory = board, memory or Memory()
        self._most_nodes, self._most_wins = most_nodes, most_wins
        self._steps = self._depth = self._nodes = 0
        self._seconds = 0.0

    def step(self) -> Thought[Progress]:
        began = monotonic()
        if search := self.memory.search:
            _prune(search.root, self._most_nodes)
            _forget_far_wins(search.wins, self._most_wins)
        effort = self._next_effort()
        analysis = yield from analyse(self.board, effort, _STEP_SECONDS, _CANDIDATES, self.memory)
        hints = []
        for candidate in analysis.candidates:
            yield
            hints.append(explain(self.board, candidate.move, candidate.proof))
        self._steps += 1
        # A dead draw needs no search.
        if self.memory.search and self.memory.search is not search:
            self._nodes += self.memory.search.nodes
        self._depth = max(self._depth, len(analysis.candidates[0].line))
        self._seconds += monotonic() - began
        return Progress(Assessment(analysis, tuple(hints)), self._depth, self._nodes, self._seconds)

    def _next_effort(self) -> Effort:
        growth = 2 ** min(self._steps, 16)
        playouts = min(_FIRST_STEP.playouts * growth, _LAST_STEP.playouts)
        solver_nodes = _FIRST_STEP.solver_nodes * growth
        # The solver starts afresh at each step, so more than its longest try would be a repeat.
        if solver_nodes > _LAST_STEP.solver_nodes:
            solver_nodes = _FIRST_STEP.solver_nodes
        return Effort(playouts, solver_nodes, deep=True)


def nodes_under(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += node.children


def _size(root: Node) -> int:
    return sum(1 for _ in nodes_under(root))


def _prune(root: Node, most: int) -> None:
    """Past `most` nodes, the least visited become leaves again. They keep what they found."""
    if _size(root) <= most:
        return
    least_visits = 1
    while _size(root) > most // 2 and least_visits <= root.visits:
        least_visits *= 2
        for node in nodes_under(root):
            if node.visits < least_visits and node is not root:
                node.children, node.offer, node.untried = [], None, None


def _forget_far_wins(wins: Wins, most: int) -> None:
    """Proofs stand without them. Only a winning line may then be shown cut short."""
    if sum(map(len, wins)) > most:
        for known in wins:
            for stones in sorted(known, key=int.bit_count)[most // 4 :]:
                del known[stones]
