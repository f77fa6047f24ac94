"""Choosing and judging moves with the solver and the search, in slices that can be cancelled."""

from dataclasses import dataclass
from math import inf, log
from random import Random
from time import monotonic

from engine.deep.ambition import Ambitious
from engine.deep.network import DeepNetwork, deep_network
from engine.network import Judge, shipped_network
from engine.position import Position
from engine.rules import Board, GameOverError, Point
from engine.search import DEEP, PLAIN, PROVING, Search
from engine.slices import Thought
from engine.threats import OutOfWorkError, Solver, Win, known_win, last_stand
from engine.tree import Node
from engine.verdicts import Analysis, Candidate

_SOLVER_SLICE = 100
_LONGEST_WIN = 20
_SPELLING_NODES = 3000
# Where the deep network's value is below this, the solver seldom wins, and play gives it less work.
_HOPE, _HOPELESS_CUT = 0.3, 10
# Within so few playouts, proving costs a quarter more time and finds nothing more.
_GLANCE_PLAYOUTS = 200
_PLAYOUT_SLICE = 8
# Solver nodes. Only proving does so many within a slice of playouts.
_PROVING_SLICE = 250
# Play stops once the runner-up would need this share of all the playouts left to catch up.
_CATCH_UP = 0.6
# A move may stand in for the best with this share of its visits, and a value this close.
_OPENING_STONES = 6
_OPENING_SLACK = (0.2, 0.06)
_LATER_SLACK = (0.7, 0.01)
# With the deep network, a value that is better by this much makes up for e times fewer visits, in
# a move that has at least this share of the most.
_VALUE_PER_VISITS, _LEAST_SHARE = 0.1, 0.15


@dataclass(frozen=True)
class Effort:
    """Limits on work rather than time, so that an effort plays alike on every device."""

    playouts: int
    solver_nodes: int
    deep: bool = False
    """Whether to search with the deep network and with zones. A playout then costs more."""


@dataclass
class Memory:
    """Carries the tree and the proved wins from one move to the next."""

    search: Search | None = None


def think(
    board: Board,
    effort: Effort,
    seconds: float,
    rng: Random,
    memory: Memory | None = None,
    network: Judge | None = None,
) -> Thought[Point]:
    """A move to play: one of those that seem best, as soon as more work would not change them."""
    if not (board.x or board.o):
        return board.centre.step((rng.randint(-1, 1), rng.randint(-1, 1)))
    thinker = _Thinker(board, effort, seconds, memory, network, ambitious=True)
    search = thinker.search
    if not (yield from thinker.solve()):
        while thinker.grow() and search.has_choice and not thinker.is_settled():
            yield
    if win := known_win(search.position, search.wins):
        return search.position.point(win.move)
    ranked = yield from thinker.rank()
    best = _soundest(ranked) if effort.deep else ranked[0]
    share, margin = _OPENING_SLACK if len(board.x | board.o) < _OPENING_STONES else _LATER_SLACK
    as_good = [
        child
        for child in ranked
        if child is not best
        and not child.proof
        and child.visits >= max(share * best.visits, 1)
        and child.value <= best.value + margin
    ]
    return search.position.point(rng.choice([best, *as_good]).move)


def _soundest(ranked: list[Node]) -> Node:
    """A move that was found late can be the best, though it has had fewer visits."""
    first = ranked[0]
    least = max(_LEAST_SHARE * first.visits, 1)
    tried = [child for child in ranked if not child.proof and child.visits >= least]
    if first.proof or not tried:
        return first
    return max(tried, key=lambda child: _VALUE_PER_VISITS * log(child.visits) - child.value)


def analyse(
    board: Board, effort: Effort, seconds: float, count: int = 1, memory: Memory | None = None
) -> Thought[Analysis]:
    """Up to `count` of the best moves; in a position proved won, the quickest win alone.

    The same board and effort get the same answer, unless time runs out first or there is a memory.
    """
    if board.is_deadlocked() and not board.outcome():
        return _dead_draw(board, count)
    thinker = _Thinker(board, effort, seconds, memory)
    search, position = thinker.search, thinker.search.position
    if not (yield from thinker.solve()):
        while thinker.grow():
            thinker.look_at_runners_up(count)
            yield
        if search.root.proof > 0:
            yield from thinker.solve()
    if win := known_win(position, search.wins):
        line = tuple(map(position.point, search.winning_line()))
        return Analysis(1.0, win.length, (Candidate(line[0], 1.0, win.length, line),))
    best, *others = (yield from thinker.rank())[: max(count, 1)]
    for child in (best, *others):
        yield from thinker.spell_out(child)
    others.sort(key=lambda child: child.value)
    first = _candidate(search, best)
    # A move that was searched less can look better by luck.
    rest = [_candidate(search, child, at_most=first.value) for child in others]
    return Analysis(first.value, first.proof, (first, *rest))


def _dead_draw(board: Board, count: int) -> Analysis:
    points = board.empty_points()[: max(count, 1)]
    return Analysis(0.0, 0, tuple(Candidate(point, 0.0, 0, (point,)) for point in points))


def _candidate(search: Search, child: Node, at_most: float = 1.0) -> Candidate:
    position, line, node = search.position, [child.move], child
    if child.proof:
        position.push(child.move)
        line += search.winning_line()
        position.pop()
    else:
        while node.children and (node := node.ranked()[0]).visits > 1:
            line.append(node.move)
    points = tuple(map(position.point, line))
    return Candidate(points[0], min(-child.value, at_most), -child.proof, points)


class _Thinker:
    """One search, and what is left of its allowance."""

    def __init__(
        self,
        board: Board,
        effort: Effort,
        seconds: float,
        memory: Memory | None,
        network: Judge | None = None,
        *,
        ambitious: bool = False,
    ) -> None:
        self._start = self._growing_since = monotonic()
        if board.outcome():
            raise GameOverError("the game is over")
        self._effort, self._seconds = effort, seconds
        memory = memory or Memory()
        network = network or (deep_network() if effort.deep else shipped_network())
        position = Position(board)
        if ambitious and isinstance(network, DeepNetwork):
            network = Ambitious(network, position.turn)
        has_leisure = not ambitious and effort.playouts > _GLANCE_PLAYOUTS
        style = (PROVING if has_leisure else DEEP) if effort.deep else PLAIN
        self.search = Search(position, network, memory.search, style)
        self._is_hopeful = not (ambitious and effort.deep) or network(position).value > _HOPE
        memory.search = self.search

    def _seconds_left(self) -> float:
        return self._start + self._seconds - monotonic()

    def solve(self) -> Thought[Win | None]:
        """Look for a win by threats, or for a quicker one than is known."""
        search = self.search
        deadline = monotonic() + min(self._seconds / 5, self._seconds_left())
        best = known_win(search.position, search.wins)
        nodes = self._effort.solver_nodes // (1 if best or self._is_hopeful else _HOPELESS_CUT)
        for solver in (search.fours, search.threes):
            length = best.length - 1 if best else _LONGEST_WIN
            last_node = solver.nodes + nodes
            best = (yield from _shortest(solver, length, last_node, deadline)) or best
        self._growing_since = monotonic()
        return best

    def grow(self) -> bool:
        """Add a slice to the tree, and say whether there may be another."""
        search = self.search
        last_node = search.threes.nodes + _PROVING_SLICE
        for _ in range(_PLAYOUT_SLICE):
            if search.root.proof or search.threes.nodes > last_node:
                break
            search.playout()
            if search.playouts >= self._effort.playouts or self._seconds_left() <= 0:
                return False
        return not search.root.proof

    def look_at_runners_up(self, count: int) -> None:
        """Left to itself, the search may give all its work to one move."""
        root = self.search.root
        for _ in range(min(count - 1, 2)):
            if root.proof:
                return
            hopes = [child for child in root.ranked() if not child.proof][:count]
            if len(hopes) < count and root.has_untried:
                self.search.playout(root.try_next())
            elif len(hopes) > 1 and 8 * hopes[-1].visits < hopes[0].visits:
                self.search.playout(hopes[-1])

    def is_settled(self) -> bool:
        search = self.search
        visits = sorted(child.visits for child in search.root.children if not child.proof)
        best, second = [0, 0, *visits][:-3:-1]
        spent = monotonic() - self._growing_since
        in_time = search.playouts * self._seconds_left() / spent if spent else inf
        return best - second > _CATCH_UP * min(in_time, self._effort.playouts - search.playouts)

    def rank(self) -> Thought[list[Node]]:
        """The moves of a position that is not proved won, best first. There is at least one."""
        search, root = self.search, self.search.root
        if root.proof and not root.children:
            stand = Node(last_stand(search.position))
            stand.proof = -root.proof
            return [stand]
        if root.proof:
            yield from self._measure_resistance()
        elif all(child.proof for child in root.children):
            # The work ran out with every move tried so far lost. The next is as yet unjudged.
            hope = root.try_next()
            hope.visits, hope.total = 1, -root.value
        return root.ranked()

    def spell_out(self, child: Node) -> Thought[None]:
        """A zone says that a move loses to threats, but not to which."""
        search = self.search
        if child.proof > 0:
            search.position.push(child.move)
            if not known_win(search.position, search.wins):
                last_node = search.threes.nodes + _SPELLING_NODES
                yield from _shortest(search.threes, child.proof, last_node, inf)
            search.position.pop()

    def _measure_resistance(self) -> Thought[None]:
        """The first win found against a move may be a slow one, which flatters the move."""
        search, root = self.search, self.search.root
        last_node = search.threes.nodes + self._effort.solver_nodes
        measured: set[int] = set()
        while (child := root.ranked()[0]).move not in measured and self._seconds_left() > 0:
            measured.add(child.move)
            search.position.push(child.move)
            deadline = self._start + self._seconds
            win = yield from _shortest(search.threes, child.proof - 1, last_node, deadline)
            search.position.pop()
            child.proof = win.length if win else child.proof
            yield


def _shortest(solver: Solver, length: int, last_node: int, deadline: float) -> Thought[Win | None]:
    while True:
        try:
            return solver.shortest(length, min(_SOLVER_SLICE, last_node - solver.nodes))
        except OutOfWorkError:
            if solver.nodes >= last_node or monotonic() > deadline:
                return None
            yield
