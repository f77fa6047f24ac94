"""`engine.deep.network` compiled, for self-play and learning."""

import numpy as np

from engine.deep.network import INTEREST_SLOPE
from engine.deep.patterns import interests, spans
from engine.deep.weights import LINKS
from engine.network import LEAK, view_numbers
from training.board import EMPTY
from training.compiling import LANES, Lanes, Record, compiled, greater, load, spread, store, total
from training.network import (
    BONUS,
    CHANNELS,
    DRAW,
    HEAD_UNITS,
    HEARD,
    LAYERS,
    MOST_INTEREST,
    POINTS,
    TOP,
    VALUE,
)
from training.products import apply, product

_VIEWS = view_numbers().astype(np.uint16)
_INTERESTS = interests().astype(np.uint8)
_SPANS = spans().astype(np.uint8)
# Each picks out the links of one kind of span.
KINDS = np.eye(4, dtype=np.float32).repeat(LINKS // 4, axis=1)

to_links = product(CHANNELS, LINKS)
from_links = product(LINKS, CHANNELS)
mix_channels = product(CHANNELS, CHANNELS)


@compiled
def _relu(lanes: Lanes) -> Lanes:
    return greater(lanes, spread(0.0))


@compiled
def _choose_points(board: Record, trace: Record) -> None:
    trace.tally[:] = 0
    for cell in range(board.end):
        interest = 0
        for direction in range(4):
            back, ahead = board.sights[cell, direction, 0], board.sights[cell, direction, 1]
            interest += _INTERESTS[back, ahead]
        interest = min(interest, MOST_INTEREST) * (board.stones[cell] == EMPTY)
        trace.interests[cell], trace.policy[cell] = interest, interest * INTEREST_SLOPE
        trace.tally[interest] += 1
    cut, count = MOST_INTEREST, 0
    while cut and count + trace.tally[cut] <= POINTS:
        count += trace.tally[cut]
        cut -= 1
    count = 0
    for cell in range(board.end):
        trace.cells[count] = cell
        count += trace.interests[cell] > cut
    trace.count = count
    # A running sum goes on from one line into the next, which does no harm to its differences.
    for direction in range(4):
        reached, step, count = trace.reached[direction], board.steps[direction], 0
        reached[: board.size + 2] = 0
        for cell in range(board.size + 2, board.end):
            chosen = trace.interests[cell] > cut
            count += chosen
            reached[cell] = count * chosen + reached[np.uint64(cell - step)] * (1 - chosen)


@compiled
def _look(net: Record, board: Record, trace: Record) -> None:
    for point in range(trace.count):
        cell, rows = np.int64(trace.cells[point]), trace.rows[point]
        for direction in range(4):
            back, ahead = board.sights[cell, direction, 0], board.sights[cell, direction, 1]
            rows[direction] = 2 * _VIEWS[board.turn, back, ahead] + direction // 2
            reached, step = trace.reached[direction], board.steps[direction]
            trace.before[point, direction] = reached[np.uint64(cell - step)]
            for kind in range(4):
                span = _SPANS[back, ahead, np.uint64(board.turn ^ kind // 2), kind % 2]
                ends = trace.ends[point, direction, kind]
                ends[0] = reached[np.uint64(cell - (span[0] + 1) * step)]
                ends[1] = reached[np.uint64(cell + span[1] * step)]
        a, b, c, d = net.rows[rows[0]], net.rows[rows[1]], net.rows[rows[2]], net.rows[rows[3]]
        for i in range(0, CHANNELS, LANES):
            store(trace.features[0, point], i, load(a, i) + load(b, i) + load(c, i) + load(d, i))


@compiled
def _activate(trace: Record, layer: int) -> None:
    features = trace.features[layer]
    for i in range(0, CHANNELS, LANES):
        top = pool = spread(0.0)
        for point in range(trace.count):
            lanes = _relu(load(features[point], i))
            store(features[point], i, lanes)
            top, pool = greater(top, lanes), pool + lanes
        store(trace.top[layer], i, top)
        store(trace.pool, i, pool)


@compiled
def _exchange(net: Record, trace: Record, layer: int) -> None:
    sends = CHANNELS + 2 * LINKS * layer
    for point in range(POINTS):
        store(trace.said[point], 0, spread(0.0))
    to_links(trace.said, trace.features[layer], net.send[layer], trace.count)
    for point in range(trace.count):
        for direction in range(4):
            row, sums = net.rows[trace.rows[point, direction]], trace.sums[direction]
            sent = _relu(load(trace.said[point], 0) + load(row, sends))
            store(trace.sent[layer, point, direction], 0, sent)
            store(sums[point + 1], 0, load(sums[trace.before[point, direction]], 0) + sent)
    for point in range(trace.count):
        heard = spread(0.0)
        for direction in range(4):
            row, sums = net.rows[trace.rows[point, direction]], trace.sums[direction]
            received = spread(0.0) - load(trace.sent[layer, point, direction], 0)
            for kind in range(4):
                ends = trace.ends[point, direction, kind]
                span = load(sums[ends[1]], 0) - load(sums[ends[0]], 0)
                received = received + span * load(KINDS[kind], 0)
            store(trace.received[layer, point, direction], 0, received)
            heard = heard + received * load(row, sends + LINKS)
        store(trace.heard[layer, point], 0, heard)


@compiled
def _mix(net: Record, trace: Record, layer: int) -> None:
    mix, mixed = net.mix[layer], trace.features[layer + 1]
    apply(trace.shared, trace.top[layer], mix[TOP:])
    for point in range(POINTS):
        for i in range(0, CHANNELS, LANES):
            store(mixed[point], i, load(trace.shared, i))
    mix_channels(mixed, trace.features[layer], mix, trace.count)
    from_links(mixed, trace.heard[layer], mix[HEARD:], trace.count)


@compiled
def forward(net: Record, board: Record, trace: Record) -> float:
    """The value. The policy of each empty cell is left in the trace."""
    _choose_points(board, trace)
    _look(net, board, trace)
    for layer in range(LAYERS + 1):
        _activate(trace, layer)
        if layer < LAYERS:
            _exchange(net, trace, layer)
            _mix(net, trace, layer)

    for i in range(CHANNELS):
        trace.inputs[i] = np.log(np.float32(1) + trace.pool[i])
        trace.inputs[CHANNELS + i] = trace.top[LAYERS, i]
    apply(trace.units, trace.inputs, net.head_in)
    for i in range(0, HEAD_UNITS, LANES):
        store(trace.units, i, greater(load(trace.units, i), spread(LEAK) * load(trace.units, i)))
    apply(trace.out, trace.units, net.head_out)
    for point in range(trace.count):
        products = spread(0.0)
        for i in range(0, CHANNELS, LANES):
            products = products + load(trace.features[LAYERS, point], i) * load(trace.out, i)
        trace.policy[trace.cells[point]] = total(products) + trace.out[BONUS]
    return float(np.tanh(trace.out[VALUE]))


@compiled
def draw_chance(trace: Record) -> float:
    """After a forward pass."""
    return float(1 + np.tanh(trace.out[DRAW])) / 2
