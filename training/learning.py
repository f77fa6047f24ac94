"""Fitting the weights to samples."""

from string import digits
from typing import NamedTuple

import numpy as np

from engine.network import view_inputs, view_units
from engine.shapes import Shape
from engine.weights import Floats, Weights
from training.backward import backward
from training.board import BOARD, CELLS, EMPTY, clear, forced_replies, push
from training.compiling import Record, compiled, wide
from training.descent import Descent
from training.forward import draw_chance, forward
from training.network import BAKED, DRAW, SIZES, TRACE, VALUE, bake, dense_parts, zeroed
from training.tree import WIDTH

_VALUE_WEIGHT = 2.0
_DRAW_WEIGHT = 1.0
_DECAY = 0.01
_WARM_UP = 20
# These hold smaller numbers than the rest, so they take shorter steps.
_PACES = {"rows": 0.3, "send": 0.5, "mix": 0.4, "head_in": 0.5, "head_out": 0.5}
_SCALES = {"sights": 0.06, "own_shapes": 0.15, "other_shapes": 0.15, "rows": 0.05}
_SCALES |= {"send": 0.1, "mix": 0.03, "head_in": 0.08, "head_out": 0.02}


class Loss(NamedTuple):
    policy: float
    """The divergence of the policy from the search's shares."""
    value: float
    """The squared error of the value."""


def first_weights(rng: np.random.Generator) -> Weights:
    """Small random weights. The first policy likes interesting points, so that games are won."""
    weights = {
        name: rng.normal(0, _SCALES[name.rstrip(digits)], shape).astype(np.float32)
        for name, shape in SIZES.layout.items()
    }
    # Neighbouring shapes start alike, as do diagonals and other lines.
    for name in ("own_shapes", "other_shapes"):
        weights[name][: Shape.TWO] = 0
        weights[name] = weights[name].cumsum(axis=0)
    rows = weights["rows"].reshape(-1, 2, SIZES.row)
    rows[:, 1] = rows[:, 0]
    rows[0] = 0
    weights["sights"][:, 0] = 0.01
    weights["own_shapes"][:, 0] = weights["other_shapes"][:, 0] = np.arange(len(Shape)) / 4
    rows[0, :, 0] = 0.5
    weights["head_out"][-1, 0] = 2
    return weights


@compiled
def _set_up(board: Record, sample: Record) -> None:
    clear(board, wide(sample.size))
    for cell in range(board.end):
        if sample.stones[cell] < EMPTY:
            board.turn = sample.stones[cell]
            push(board, cell)
    board.turn = sample.turn


@compiled
def _policy_slopes(
    board: Record, sample: Record, policy: Floats, slopes: Floats, cells: Record
) -> float:
    """As in play, a threat narrows the choice to the moves that meet it."""
    slopes[:] = 0
    if sample.shares.sum() == 0:
        return 0.0
    count = forced_replies(board, cells)
    if count <= 0 or not sample.valued:
        count = 0
        for cell in range(board.end):
            cells[count] = cell
            count += board.stones[cell] == EMPTY
    best, weight, loss = np.float32(-1e9), np.float32(0), 0.0
    for cell in cells[:count]:
        best = max(best, policy[cell])
    for cell in cells[:count]:
        slopes[cell] = np.exp(max(policy[cell] - best, np.float32(-20)))
        weight += slopes[cell]
    for cell in cells[:count]:
        slopes[cell] /= weight
    for i in range(WIDTH):
        share = sample.shares[i]
        if share > 0:
            loss += share * np.log(share / slopes[sample.moves[i]])
            slopes[sample.moves[i]] -= share
    return loss


@compiled
def _add_gradient(
    net: Record, samples: Record, board: Record, traces: Record, cells: Record, gradient: Record
) -> tuple[float, float]:
    trace, slopes = traces
    policy_loss = value_loss = 0.0
    for sample in samples:
        _set_up(board, sample)
        error = (forward(net, board, trace) - sample.value) * sample.valued
        value_loss += error**2
        # The slope of the cross-entropy between expected scores.
        slopes.out[VALUE] = _VALUE_WEIGHT * error
        slopes.out[DRAW] = _DRAW_WEIGHT * (draw_chance(trace) - sample.draw) * sample.valued
        policy_loss += _policy_slopes(board, sample, trace.policy, slopes.policy, cells)
        backward(net, trace, slopes, gradient)
    return policy_loss / len(samples), value_loss / len(samples)


@compiled
def _scatter(slopes: Floats, units: Floats, places: Record, gradient: Floats) -> None:
    for view in range(len(places)):
        row, view_slopes, active = gradient[places[view]], slopes[view], units[view]
        for unit in range(len(row)):
            row[unit] += view_slopes[unit] * (active[unit] > 0)


def gradient_of(weights: Weights, samples: Record) -> tuple[Weights, Loss]:
    """The gradient of the loss, summed over the samples, and its mean parts."""
    units = view_units(weights)
    baked = zeroed(BAKED)
    board, traces = np.zeros(1, BOARD)[0], (zeroed(TRACE), zeroed(TRACE))
    cells = np.zeros(CELLS, np.int64)
    loss = _add_gradient(bake(weights, units), samples, board, traces, cells, baked)

    rows = baked["rows"].reshape(len(units), -1)
    gradient = {name: np.zeros_like(part) for name, part in weights.items()}
    gradient |= dense_parts(baked) | {"rows": units.T @ rows}
    slopes = rows @ weights["rows"].T
    names = ("sights", "sights", "own_shapes", "other_shapes")
    for name, places in zip(names, view_inputs(), strict=True):
        _scatter(slopes, units, places, gradient[name])
    return gradient, Loss(*loss)


def fit(
    weights: Weights, samples: Record, steps: int, batch: int, rate: float, rng: np.random.Generator
) -> Weights:
    """The weights after so many steps, at a rate that rises quickly and then falls to nothing."""
    weights = {name: part.copy() for name, part in weights.items()}
    descents = {name: Descent(part.shape) for name, part in weights.items()}
    for step in range(steps):
        gradient, _ = gradient_of(weights, samples.take(rng.integers(len(samples), size=batch)))
        pace = rate * min((step + 1) / _WARM_UP, 1) * (1 - step / steps)
        for name, part in weights.items():
            direction = descents[name].direction(gradient[name])
            part -= pace * _PACES.get(name.rstrip(digits), 1) * (direction + _DECAY * part)
    return weights
