"""A compiled likeness of `engine.search`, for self-play.

It keeps only the likeliest moves of a position, so its wins and losses are not proofs.
"""

import numpy as np

from training.board import (
    BOARD,
    EMPTY,
    FORK,
    FOUR,
    MOST_REPLIES,
    WIN,
    first_threat,
    forced_replies,
    pop,
    prepares_four,
    push,
    worst,
)
from training.compiling import Record, compiled, wide
from training.forward import forward
from training.network import TRACE

WIDTH = 20
NODES = 1 << 20
LONGEST_WIN = 10
_LEAF_WORK = 12
_EXPLORATION = 1.1
_DOUBT = 0.2

# A node's figures are for the side to move in it. Its children lie side by side from `first`.
NODE = np.dtype(
    [
        ("first", "i4"),
        ("visits", "i4"),
        ("total", "f4"),
        ("prior", "f4"),
        ("move", "i2"),
        ("count", "i1"),
        ("result", "i1"),
    ]
)
SCRATCH = np.dtype(
    [
        ("trace", TRACE),
        ("used", "i8"),
        ("work", "i8"),
        ("winning_move", "i8"),
        ("path", "i8", BOARD["moves"].shape),
        ("replies", "i8", (LONGEST_WIN + 1, MOST_REPLIES)),
    ],
    align=True,
)


@compiled
def wins_by_fours(board: Record, scratch: Record, length: int) -> bool:
    """Whether the mover wins within `length`, as far as `scratch.work` allows looking."""
    me = board.turn
    strongest = worst(board, me)
    pressed = worst(board, 1 - me) >= WIN
    if strongest >= (WIN if pressed else FORK):
        scratch.winning_move = first_threat(board, me, strongest)
        return True
    if strongest < FOUR or length < 3 or scratch.work <= 0:
        return False
    scratch.work -= 1
    replies = scratch.replies[length]
    for cell in range(board.end):
        if board.threats[me, cell] and (pressed or prepares_four(board, cell)):
            push(board, cell)
            won = not pressed or worst(board, 1 - me) < WIN
            for i in range(forced_replies(board, replies) if won else 0):
                push(board, replies[i])
                won = wins_by_fours(board, scratch, length - 1)
                pop(board)
                if not won:
                    break
            pop(board)
            if won:
                scratch.winning_move = cell
                return True
    return False


@compiled
def reset(node: Record) -> None:
    node.visits = node.count = node.result = 0
    node.total = 0


@compiled
def _offer(children: Record, count: int, cell: int, logit: float) -> int:
    """Keep the likeliest moves in order, and return how many there now are."""
    place = min(count, WIDTH - 1)
    while place and children[place - 1].prior < logit:
        children[place].move = children[place - 1].move
        children[place].prior = children[place - 1].prior
        place -= 1
    children[place].move, children[place].prior = cell, logit
    return min(count + 1, WIDTH)


@compiled
def expand(net: Record, board: Record, nodes: Record, scratch: Record, node: Record) -> float:
    """List a node's moves, and return its value: 0 if it has one forced move, or none."""
    replies, policy = scratch.replies[0], scratch.trace.policy
    forced = forced_replies(board, replies)
    if forced == 0:
        node.result = -1
        return -1.0
    value = 0.0 if forced == 1 else forward(net, board, scratch.trace)
    children, count = nodes[scratch.used :], 0
    for i in range(board.end if forced < 0 else forced):
        cell = i if forced < 0 else replies[i]
        if board.stones[cell] == EMPTY and (
            count < WIDTH or policy[cell] > children[WIDTH - 1].prior
        ):
            count = _offer(children, count, cell, policy[cell])
    best, weight = children[0].prior, 0.0
    for i in range(count):
        reset(children[i])
        children[i].prior = np.exp(children[i].prior - best)
        weight += children[i].prior
    for i in range(count):
        children[i].prior /= weight
    node.first, node.count = scratch.used, count
    scratch.used += count
    return value if count else 0.0


@compiled
def _select(nodes: Record, node: Record) -> int:
    spread = _EXPLORATION * np.sqrt(node.visits + 1)
    untried = node.total / max(node.visits, 1) - _DOUBT
    best, best_score = 0, -9.0
    for index in range(node.first, node.first + node.count):
        child = nodes[index]
        if not child.result:
            value = -child.total / child.visits if child.visits else untried
            score = value + spread * child.prior / (1 + child.visits)
            if score > best_score:
                best, best_score = index, score
    return best


@compiled
def _learn(nodes: Record, node: Record) -> None:
    lost = True
    for index in range(node.first, node.first + node.count):
        lost = lost and nodes[index].result > 0
        if nodes[index].result < 0:
            node.result = 1
    if lost:
        node.result = -1


@compiled
def _descend(net: Record, board: Record, nodes: Record, scratch: Record) -> tuple[int, float]:
    depth, node = 0, nodes[scratch.path[0]]
    while True:
        if not node.count:
            scratch.work = _LEAF_WORK
            if wins_by_fours(board, scratch, wide(LONGEST_WIN)):
                node.result = 1
                return depth, 1.0
            value = expand(net, board, nodes, scratch, node)
            if node.count != 1:
                return depth, value
        depth += 1
        scratch.path[depth] = _select(nodes, node)
        node = nodes[scratch.path[depth]]
        push(board, wide(node.move))


@compiled
def playout(net: Record, board: Record, nodes: Record, scratch: Record, root: int) -> None:
    scratch.path[0] = root
    depth, value = _descend(net, board, nodes, scratch)
    for _ in range(depth):
        pop(board)
    while depth and nodes[scratch.path[depth]].result:
        decided = nodes[scratch.path[depth]]
        depth -= 1
        _learn(nodes, nodes[scratch.path[depth]])
        if not nodes[scratch.path[depth]].result and not decided.visits:
            return
        value = -1.0
    for i in range(depth, -1, -1):
        nodes[scratch.path[i]].visits += 1
        nodes[scratch.path[i]].total += value
        value = -value
