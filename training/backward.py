"""The gradient of `training.forward`. Slopes are kept in a second trace, each in its own place."""

from engine.deep.weights import LINKS
from engine.network import LEAK
from training.compiling import (
    LANES,
    Record,
    add_to,
    compiled,
    load,
    spread,
    store,
    where_equal,
    where_positive,
)
from training.forward import KINDS, from_links, mix_channels, to_links
from training.network import BONUS, CHANNELS, HEAD_UNITS, HEARD, LAYERS, POINTS, TOP
from training.products import apply_back, transposed_product

_of_send = transposed_product(CHANNELS, LINKS)
_of_own = transposed_product(CHANNELS, CHANNELS)
_of_heard = transposed_product(LINKS, CHANNELS)


@compiled
def _head(net: Record, trace: Record, slopes: Record, gradient: Record) -> None:
    features = trace.features[LAYERS]
    slopes.out[: BONUS + 1] = 0
    for point in range(trace.count):
        slope = slopes.policy[trace.cells[point]]
        slopes.out[BONUS] += slope
        for i in range(0, CHANNELS, LANES):
            add_to(slopes.out, i, spread(slope) * load(features[point], i))
    apply_back(slopes.out, trace.units, net.head_out, slopes.units, gradient.head_out)
    for unit in range(HEAD_UNITS):
        slopes.units[unit] *= 1 if trace.units[unit] > 0 else LEAK
    apply_back(slopes.units, trace.inputs, net.head_in, slopes.inputs, gradient.head_in)
    for i in range(CHANNELS):
        slopes.pool[i] = slopes.inputs[i] / (1 + trace.pool[i])
        slopes.top[LAYERS, i] = slopes.inputs[CHANNELS + i]
    for point in range(trace.count):
        policy = spread(slopes.policy[trace.cells[point]])
        for i in range(0, CHANNELS, LANES):
            slope = load(slopes.pool, i) + policy * load(trace.out, i)
            store(slopes.features[LAYERS, point], i, slope)


@compiled
def _activate(trace: Record, slopes: Record, layer: int) -> None:
    for i in range(0, CHANNELS, LANES):
        top, top_slope = load(trace.top[layer], i), load(slopes.top[layer], i)
        shared = spread(0.0)
        for point in range(trace.count):
            features = load(trace.features[layer, point], i)
            greatest = where_equal(features, top, top_slope)
            # Of points that tie for the greatest, only the first takes the slope.
            top_slope = top_slope - greatest
            slope = where_positive(features, load(slopes.features[layer, point], i) + greatest)
            store(slopes.features[layer, point], i, slope)
            shared = shared + slope
        store(slopes.shared, i, shared)


@compiled
def _mix(net: Record, trace: Record, slopes: Record, gradient: Record, layer: int) -> None:
    mixed, by_mix = slopes.features[layer + 1], gradient.mix[layer]
    top = trace.top[layer]
    apply_back(slopes.shared, top, net.mix[layer, TOP:], slopes.top[layer], by_mix[TOP:])
    _of_own(by_mix, trace.features[layer], mixed, trace.count)
    _of_heard(by_mix[HEARD:], trace.heard[layer], mixed, trace.count)
    for point in range(POINTS):
        store(slopes.heard[layer, point], 0, spread(0.0))
        for i in range(0, CHANNELS, LANES):
            store(slopes.features[layer, point], i, spread(0.0))
    mix_channels(slopes.features[layer], mixed, net.own_back[layer], trace.count)
    to_links(slopes.heard[layer], mixed, net.heard_back[layer], trace.count)


@compiled
def _exchange(net: Record, trace: Record, slopes: Record, gradient: Record, layer: int) -> None:
    sends = CHANNELS + 2 * LINKS * layer
    for direction in range(4):
        for point in range(trace.count + 1):
            store(slopes.sums[direction, point], 0, spread(0.0))
    for point in range(trace.count):
        heard = load(slopes.heard[layer, point], 0)
        for direction in range(4):
            row, sums = trace.rows[point, direction], slopes.sums[direction]
            by_gate = heard * load(trace.received[layer, point, direction], 0)
            add_to(gradient.rows[row], sends + LINKS, by_gate)
            received = heard * load(net.rows[row], sends + LINKS)
            store(slopes.received[0, point, direction], 0, received)
            for kind in range(4):
                ends, span = trace.ends[point, direction, kind], received * load(KINDS[kind], 0)
                add_to(sums[ends[1]], 0, span)
                add_to(sums[ends[0]], 0, spread(0.0) - span)
    for point in range(trace.count - 1, -1, -1):
        said = spread(0.0)
        for direction in range(4):
            sums = slopes.sums[direction]
            add_to(sums[trace.before[point, direction]], 0, load(sums[point + 1], 0))
            sent = load(sums[point + 1], 0) - load(slopes.received[0, point, direction], 0)
            sent = where_positive(load(trace.sent[layer, point, direction], 0), sent)
            add_to(gradient.rows[trace.rows[point, direction]], sends, sent)
            said = said + sent
        store(slopes.said[point], 0, said)
    _of_send(gradient.send[layer], trace.features[layer], slopes.said, trace.count)
    from_links(slopes.features[layer], slopes.said, net.send_back[layer], trace.count)


@compiled
def backward(net: Record, trace: Record, slopes: Record, gradient: Record) -> None:
    """Add to `gradient`. `slopes` holds the loss's slope by the policy, and by the value before its
    tanh, in `out`. The rest of it is scratch."""
    _head(net, trace, slopes, gradient)
    for layer in range(LAYERS, -1, -1):
        if layer < LAYERS:
            _mix(net, trace, slopes, gradient, layer)
            _exchange(net, trace, slopes, gradient, layer)
        _activate(trace, slopes, layer)
    for point in range(trace.count):
        for direction in range(4):
            row = gradient.rows[trace.rows[point, direction]]
            for i in range(0, CHANNELS, LANES):
                add_to(row, i, load(slopes.features[0, point], i))
