"""Games of the network against itself, kept as positions with what the search made of them."""

import numpy as np

from training.board import AREA, BOARD, CELLS, EMPTY, cell_at, clear, push
from training.compiling import Record, compiled, wide
from training.forward import draw_chance, forward
from training.network import zeroed
from training.tree import (
    LONGEST_WIN,
    NODE,
    NODES,
    SCRATCH,
    WIDTH,
    expand,
    playout,
    reset,
    wins_by_fours,
)

SAMPLE = np.dtype(
    [
        ("size", "u1"),
        ("turn", "u1"),
        ("stones", "u1", CELLS),
        # The share of the search that each move got. All are 0 in a lost position.
        ("moves", "i2", WIDTH),
        ("shares", "f4", WIDTH),
        ("value", "f4"),
        ("draw", "f4"),
        # False where fours win: the solver sees that, so the network is never asked.
        ("valued", "?"),
        # Whether the game went on with the best move, so that what followed bears on the value.
        ("followed", "?"),
    ]
)

_SIZES = np.array([10] + [15] * 13 + [20] * 6)
# A game this likely to be drawn teaches little, so each move may be its last. A few games go on
# regardless, for the endings.
_DEAD = 0.9
_GIVING_UP = 0.15
_LONG_GAMES = 0.04
# The search's leaves are full of second-best moves, so the games need some too.
_LOOSE_MOVES = 0.2
_NOISE = 0.15
_ROOT_WORK = 200
# How much of a position's value comes from the next one's, rather than from its own search.
_HINDSIGHT = 0.8
_DRAW_HINDSIGHT = 0.95


@compiled
def _open(board: Record) -> None:
    """Scatter a few stones, mostly around the centre."""
    size = _SIZES[np.random.randint(0, len(_SIZES))]
    clear(board, size)
    reach = np.random.randint(2, 5)
    drift = size // 2 - reach - 1 if np.random.random() < 0.5 else min(1, size // 2 - reach - 1)
    col = size // 2 + np.random.randint(-drift, drift + 1)
    row = size // 2 + np.random.randint(-drift, drift + 1)
    for _ in range(np.random.randint(1, 8)):
        across, up = np.random.randint(-reach, reach + 1), np.random.randint(-reach, reach + 1)
        cell = cell_at(board, col + across, row + up)
        if board.stones[cell] == EMPTY:
            push(board, cell)


@compiled
def _stir(nodes: Record, root: Record) -> None:
    """Flatten the priors and add noise, so that the search tries what the network would not."""
    children = nodes[root.first : root.first + root.count]
    weight = 0.0
    for child in children:
        child.prior **= 0.85
        weight += child.prior
    for child in children:
        noise = np.random.gamma(0.4, 1 / 0.4) / root.count
        child.prior = (1 - _NOISE) * child.prior / weight + _NOISE * noise


@compiled
def _note(board: Record, sample: Record) -> None:
    sample.size, sample.turn = board.size, board.turn
    sample.valued = sample.followed = True
    for cell in range(CELLS):
        sample.stones[cell] = board.stones[cell]
    sample.moves[:] = 0
    sample.shares[:] = 0


@compiled
def _conclude(nodes: Record, root: Record, sample: Record, sharpness: float) -> int:
    """Write down what the search found, and draw the child to go on with."""
    weight, best, most, chosen, luckiest = 0.0, 0, -1.0, 0, -1e9
    for i in range(root.count):
        child = nodes[root.first + i]
        # One visit is often only the noise's doing.
        share = max(child.visits - 1, 0) + child.prior
        if root.result > 0:
            share = 1.0 if child.result < 0 else 0.0
        elif child.result and not root.result:
            share = 0.0
        sample.moves[i], sample.shares[i] = child.move, share
        weight += share
        if share > most:
            best, most = i, share
        luck = sharpness * np.log(share + 1e-30) + np.random.gumbel(0.0, 1.0)
        if luck > luckiest:
            chosen, luckiest = i, luck
    for i in range(root.count):
        sample.shares[i] = 0 if root.result < 0 else sample.shares[i] / weight
    child = nodes[root.first + best]
    sample.value = root.result if root.result else -child.total / max(child.visits, 1)
    sample.followed = chosen == best or 2 * sample.shares[chosen] > sample.shares[best]
    return int(root.first + chosen)


@compiled
def _finish_by_fours(board: Record, scratch: Record, sample: Record) -> bool:
    scratch.work = _ROOT_WORK
    for length in range(2, LONGEST_WIN + 1):
        if wins_by_fours(board, scratch, length):
            sample.moves[0], sample.shares[0] = scratch.winning_move, 1
            sample.value, sample.draw, sample.valued = 1, 0, False
            return True
    return False


@compiled
def _look_back(samples: Record) -> None:
    for i in range(len(samples) - 2, -1, -1):
        sample, later = samples[i], samples[i + 1]
        sample.draw += _DRAW_HINDSIGHT * (later.draw - sample.draw)
        if sample.followed and abs(sample.value) < 1:
            outlook = later.value if later.turn == sample.turn else -later.value
            sample.value += _HINDSIGHT * (outlook - sample.value)


@compiled
def _play_game(
    net: Record, board: Record, nodes: Record, scratch: Record, playouts: int, samples: Record
) -> int:
    _open(board)
    last, is_long = board.size**2 * 3 // 4, np.random.random() < _LONG_GAMES
    count, index = 0, wide(0)
    scratch.used = NODES
    while board.ply < last:
        sample = samples[count]
        _note(board, sample)
        if _finish_by_fours(board, scratch, sample):
            count += 1
            break
        if scratch.used > NODES // 2 or nodes[index].result:
            index, scratch.used = 0, 1
            reset(nodes[index])
        root = nodes[index]
        if not root.count:
            expand(net, board, nodes, scratch, root)
        if not root.count:
            break
        if root.count == 1:
            index = root.first
        else:
            _stir(nodes, root)
            for _ in range(max(playouts - root.visits, playouts // 2)):
                if not root.result and scratch.used < NODES - AREA * WIDTH:
                    playout(net, board, nodes, scratch, index)
            is_loose = count < 6 or np.random.random() < _LOOSE_MOVES
            index = _conclude(nodes, root, sample, 1.2 if is_loose else 4.0)
            forward(net, board, scratch.trace)
            sample.draw = min(draw_chance(scratch.trace), 1 - abs(sample.value))
            count += 1
            if sample.draw > _DEAD and not is_long and np.random.random() < _GIVING_UP:
                break
        push(board, wide(nodes[index].move))
    if count and board.ply == last:
        samples[count - 1].draw = 1 - abs(samples[count - 1].value)
    _look_back(samples[:count])
    return count


@compiled
def _seed(seed: int) -> None:
    np.random.seed(seed)


def play_games(net: Record, games: int, playouts: int, seed: int) -> Record:
    """The samples of so many games. Threads can do this side by side."""
    board, scratch = np.zeros(1, BOARD)[0], zeroed(SCRATCH)
    nodes, samples = np.zeros(NODES, NODE), np.zeros(AREA, SAMPLE)
    _seed(seed)
    return np.concatenate(
        [
            samples[: _play_game(net, board, nodes, scratch, playouts, samples)].copy()
            for _ in range(games)
        ]
    )
