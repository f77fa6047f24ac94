"""`engine.network` compiled: the forward pass for self-play, and the backward one for learning."""

import numpy as np

from engine.network import LEAK, view_numbers
from engine.views import SPANS, VIEWS
from engine.weights import CHANNELS, HEAD_UNITS, LAYOUT, LINKS, Floats, Weights
from training.board import CELLS, EMPTY
from training.compiling import (
    LANES,
    Lanes,
    Record,
    add_to,
    compiled,
    load,
    spread,
    store,
    total,
    where_positive,
)

HEAD = [name for name in LAYOUT if name.startswith("head")]
# The network with its rows worked out. A gradient has the same form.
BAKED = np.dtype(
    [("rows", "f4", (2 * len(VIEWS), CHANNELS + LINKS))]
    + [(name, "f4", LAYOUT[name]) for name in HEAD]
)
# What a forward pass leaves behind.
TRACE = np.dtype(
    [
        ("features", "f4", (CELLS, CHANNELS)),
        ("sums", "f4", (CELLS, 4, LINKS)),
        ("heard", "f4", (CELLS, 4, LINKS)),
        ("rows", "u4", (CELLS, 4)),
        ("policy", "f4", CELLS),
        ("pool", "f4", CHANNELS),
        ("units", "f4", HEAD_UNITS),
        ("out", "f4", CHANNELS + 1),
    ]
)

_VIEWS = view_numbers().astype(np.uint16)
_SPANS = np.array(SPANS, np.uint8)
# Picks out the links of the side to move, or of the other.
_SIDES = np.eye(2, dtype=np.float32).repeat(LINKS // 2, axis=1)
_HEARING = CHANNELS - LINKS


def bake(weights: Weights, units: Floats) -> Record:
    baked = np.zeros(1, BAKED)[0]
    baked["rows"] = (units @ weights["rows"]).reshape(baked["rows"].shape)
    for name in HEAD:
        baked[name] = weights[name]
    return baked


@compiled
def _relu(lanes: Lanes) -> Lanes:
    return where_positive(lanes, lanes)


@compiled
def _span(board: Record, cell: int, direction: int, side: int) -> tuple[int, int]:
    """The cell before those that could share a five with this one, and the last of them."""
    colour, step = board.turn ^ side, board.steps[direction]
    back = _SPANS[board.sights[cell, direction, 0], colour]
    ahead = _SPANS[board.sights[cell, direction, 1], colour]
    return cell - (back + 1) * step, cell + ahead * step


@compiled
def _look(net: Record, board: Record, trace: Record) -> None:
    for cell in range(board.size + 2, board.end):
        sent = spread(0.0)
        if board.stones[cell] == EMPTY:
            rows = trace.rows[cell]
            for direction in range(4):
                back, ahead = board.sights[cell, direction, 0], board.sights[cell, direction, 1]
                rows[direction] = 2 * _VIEWS[board.turn, back, ahead] + direction // 2
            a, b, c, d = net.rows[rows[0]], net.rows[rows[1]], net.rows[rows[2]], net.rows[rows[3]]
            for i in range(0, CHANNELS, LANES):
                store(trace.features[cell], i, load(a, i) + load(b, i) + load(c, i) + load(d, i))
            sent = _relu(load(trace.features[cell], 0))
        for direction in range(4):
            before = load(trace.sums[cell - board.steps[direction], direction], 0)
            store(trace.sums[cell, direction], 0, before + sent)


@compiled
def _listen(net: Record, board: Record, trace: Record) -> None:
    for cell in range(board.end):
        if board.stones[cell] == EMPTY:
            features = trace.features[cell]
            for direction in range(4):
                heard = spread(0.0)
                for side in range(2):
                    before, last = _span(board, cell, direction, side)
                    sums = load(trace.sums[last, direction], 0)
                    sums = sums - load(trace.sums[before, direction], 0)
                    heard = heard + sums * load(_SIDES[side], 0)
                store(trace.heard[cell, direction], 0, heard)
                gate = load(net.rows[trace.rows[cell, direction]], CHANNELS)
                add_to(features, _HEARING, gate * heard)
            for i in range(0, CHANNELS, LANES):
                store(features, i, _relu(load(features, i)))
                add_to(trace.pool, i, load(features, i))


@compiled
def forward(net: Record, board: Record, trace: Record) -> float:
    """The value. The policy of each empty cell is left in the trace."""
    for cell in range(board.size + 2):
        for direction in range(4):
            store(trace.sums[cell, direction], 0, spread(0.0))
    trace.pool[:] = 0
    _look(net, board, trace)
    _listen(net, board, trace)

    for unit in range(HEAD_UNITS):
        trace.units[unit] = net.head_in_bias[unit]
    for channel in range(CHANNELS):
        pooled = spread(np.log1p(trace.pool[channel]))
        for i in range(0, HEAD_UNITS, LANES):
            add_to(trace.units, i, pooled * load(net.head_in[channel], i))
    for i in range(CHANNELS + 1):
        trace.out[i] = net.head_out_bias[i]
    for unit in range(HEAD_UNITS):
        trace.units[unit] = active = max(trace.units[unit], LEAK * trace.units[unit])
        for i in range(0, CHANNELS, LANES):
            add_to(trace.out, i, spread(active) * load(net.head_out[unit], i))
        trace.out[CHANNELS] += active * net.head_out[unit, CHANNELS]

    for cell in range(board.end):
        if board.stones[cell] == EMPTY:
            products = spread(0.0)
            for i in range(0, CHANNELS, LANES):
                products = products + load(trace.features[cell], i) * load(trace.out, i)
            trace.policy[cell] = total(products)
    return float(np.tanh(trace.out[CHANNELS]))


@compiled
def _back_through_head(net: Record, trace: Record, slopes: Record, gradient: Record) -> None:
    for i in range(CHANNELS + 1):
        gradient.head_out_bias[i] += slopes.out[i]
    for unit in range(HEAD_UNITS):
        slope = np.float32(0)
        for i in range(CHANNELS + 1):
            gradient.head_out[unit, i] += trace.units[unit] * slopes.out[i]
            slope += net.head_out[unit, i] * slopes.out[i]
        slopes.units[unit] = slope if trace.units[unit] > 0 else LEAK * slope
        gradient.head_in_bias[unit] += slopes.units[unit]
    for channel in range(CHANNELS):
        pooled, products = spread(np.log1p(trace.pool[channel])), spread(0.0)
        for i in range(0, HEAD_UNITS, LANES):
            add_to(gradient.head_in[channel], i, pooled * load(slopes.units, i))
            products = products + load(net.head_in[channel], i) * load(slopes.units, i)
        slopes.pool[channel] = total(products) / (1 + trace.pool[channel])


@compiled
def _back_through_listen(
    net: Record, board: Record, trace: Record, slopes: Record, gradient: Record
) -> None:
    for cell in range(board.end):
        if board.stones[cell] == EMPTY:
            for i in range(0, CHANNELS, LANES):
                slope = load(slopes.pool, i) + spread(slopes.policy[cell]) * load(trace.out, i)
                store(
                    slopes.features[cell], i, where_positive(load(trace.features[cell], i), slope)
                )
            hearing = load(slopes.features[cell], _HEARING)
            for direction in range(4):
                row = trace.rows[cell, direction]
                add_to(
                    gradient.rows[row], CHANNELS, hearing * load(trace.heard[cell, direction], 0)
                )
                for side in range(2):
                    before, last = _span(board, cell, direction, side)
                    heard = hearing * load(net.rows[row], CHANNELS) * load(_SIDES[side], 0)
                    add_to(slopes.sums[last, direction], 0, heard)
                    add_to(slopes.sums[before, direction], 0, spread(0.0) - heard)


@compiled
def _back_through_look(board: Record, trace: Record, slopes: Record, gradient: Record) -> None:
    for cell in range(board.end - 1, board.size + 1, -1):
        sent = spread(0.0)
        for direction in range(4):
            sums = load(slopes.sums[cell, direction], 0)
            add_to(slopes.sums[cell - board.steps[direction], direction], 0, sums)
            sent = sent + sums
        if board.stones[cell] == EMPTY:
            add_to(slopes.features[cell], 0, where_positive(load(trace.features[cell], 0), sent))
            for direction in range(4):
                row = gradient.rows[trace.rows[cell, direction]]
                for i in range(0, CHANNELS, LANES):
                    add_to(row, i, load(slopes.features[cell], i))


@compiled
def backward(net: Record, board: Record, trace: Record, slopes: Record, gradient: Record) -> None:
    """Add to `gradient`. `slopes` is a trace that holds the loss's slope by the policy, and by the
    value before its tanh (the last of `out`); the rest of it is scratch."""
    slopes.out[:CHANNELS] = 0
    for cell in range(board.end):
        for direction in range(4):
            store(slopes.sums[cell, direction], 0, spread(0.0))
        if board.stones[cell] == EMPTY:
            for i in range(0, CHANNELS, LANES):
                add_to(slopes.out, i, spread(slopes.policy[cell]) * load(trace.features[cell], i))
    _back_through_head(net, trace, slopes, gradient)
    _back_through_listen(net, board, trace, slopes, gradient)
    _back_through_look(board, trace, slopes, gradient)
