"""The learned judgement of a position: which moves look good, and who stands better.

A small network turns each view into a row of numbers. That is done once, on loading, so judging a
position takes only look-ups and sums: NumPy in the browser has no fast matrix product.
"""

from collections.abc import Callable
from functools import cache
from math import tanh
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.position import Grid, Position
from engine.readings import READINGS, STONE, add_directions, reader_of
from engine.rules import DIRECTIONS
from engine.shapes import ARMS, REACH, TAKEN, pattern_of, shape
from engine.views import SIGHT_NUMBERS, SIGHTS, SPANS, VIEWS
from engine.weights import CHANNELS, LINKS, SHIPPED, Floats, Weights, decode

LEAK = 0.1
# NumPy takes longer to convert a Python number than to do a small sum with it.
_ZERO, _HALF, _LEAK = (np.array(number, np.float32) for number in (0, 0.5, LEAK))


class Evaluation(NamedTuple):
    policy: Floats
    """For each cell, the logarithm of its promise, up to a constant; -inf where it is taken."""
    value: float
    """From -1 to 1, for the side to move."""


Judge: TypeAlias = Callable[[Position], Evaluation]
"""A network of either kind."""


@cache
def view_inputs() -> NDArray[np.intp]:
    """Four numbers for each view: its two sights, and the shape that each side would make."""
    shapes = np.array([shape(pattern) for pattern in range(TAKEN)])
    back, ahead = np.array(VIEWS).T
    arms = np.array([[pattern_of("", arm) for arm in sight] for sight in SIGHTS])
    own, other = shapes[arms[back] * len(ARMS) + arms[ahead]].T
    return np.array([back, ahead, own, other])


@cache
def view_numbers() -> NDArray[np.intp]:
    """The view that two sights make, by the colour to move and the sights from X's side."""
    back, ahead, _, _ = view_inputs()
    numbers = np.empty((len(SIGHTS), len(SIGHTS)), np.intp)
    numbers[back, ahead] = numbers[ahead, back] = np.arange(len(VIEWS))
    swapped = [SIGHT_NUMBERS[other, own] for own, other in SIGHTS]
    return np.array([numbers, numbers[swapped][:, swapped]])


def view_units(weights: Weights) -> Floats:
    """The hidden layer between a view and its row."""
    back, ahead, own, other = view_inputs()
    units: Floats = weights["sights"][back]
    units += weights["sights"][ahead]
    units += weights["own_shapes"][own]
    units += weights["other_shapes"][other]
    np.maximum(units, 0, out=units)
    return units


@cache
def _scratch(grid: Grid) -> tuple[NDArray[np.intp], Floats, Floats]:
    """Where each span is measured from in the running sums, which have an entry for each slot and
    side. Then zeros for each feature, and ones for each point."""
    origins = (2 * reader_of(grid).slots[..., None] + np.array([0, 0, 1, 1])).ravel()
    return origins, np.zeros((grid.area, CHANNELS), np.float32), np.ones(grid.area, np.float32)


def _span_steps(spans: NDArray[np.intp]) -> NDArray[np.uint64]:
    """For each reading, packed in a word: the steps to both ends of each side's span."""
    back, ahead = np.divmod(np.arange(2 * READINGS) % READINGS % STONE, len(SIGHTS))
    steps = np.stack([-2 * spans[back], 2 * spans[ahead] + 2], axis=2)
    return steps.astype(np.int16).ravel().view(np.uint64)


class Network:
    def __init__(self, weights: Weights) -> None:
        # In parts, since a browser compiles a hot function for its next call, not the running one.
        parts = [units @ weights["rows"] for units in np.array_split(view_units(weights), 64)]
        rows = np.concatenate(parts).reshape(-1, CHANNELS + LINKS)
        # Links travel as 16-bit integers, four to a word, which makes their running sums ten times
        # as quick. At this scale the sum over a span cannot overflow.
        loudest = len(DIRECTIONS) * (2 * REACH - 1) * max(float(rows[:, :LINKS].max()), 1)
        self._scale = np.array(65_000 / loudest, np.float32)
        # A stone's row switches off all of its features.
        rows = np.concatenate([rows, np.array([[-1e4] * CHANNELS + [0] * LINKS] * 2, np.float32)])
        self._features, self._gates = rows[:, :CHANNELS].copy(), rows[:, CHANNELS:] / self._scale
        self._head = [weights[f"head_{name}"] for name in ("in", "in_bias", "out", "out_bias")]
        # Both by the colour to move.
        straight = [2 * np.append(numbers, len(VIEWS)) for numbers in view_numbers()]
        self._rows = [np.concatenate([numbers, numbers + 1]) for numbers in straight]
        self._spans = [_span_steps(np.array(SPANS)[:, ::order]) for order in (1, -1)]

    def __call__(self, position: Position) -> Evaluation:
        # In the browser, indexing is twice as quick as `take` for numbers, and slower for rows.
        reader, turn = reader_of(position.grid), position.turn
        readings, (origins, zeros, ones) = reader(position), _scratch(position.grid)
        rows = self._rows[turn][readings]
        features = add_directions(self._features.take(rows, 0))

        # Each point hears from those it could share a five with: half the links for each side.
        sent = np.maximum(features[:, :LINKS].copy() * self._scale + _HALF, _ZERO).astype(np.uint16)
        sums = np.add.accumulate(sent.view(np.uint64).take(reader.cells, 0)).ravel()
        steps = self._spans[turn][readings.ravel()].view(np.int16).astype(np.intp)
        ends = sums[steps + origins]
        gated = self._gates.take(rows, 0)
        gated *= (ends[1::2] - ends[::2]).view(np.uint16).astype(np.float32).reshape(gated.shape)
        features[:, -LINKS:] += add_directions(gated)
        np.maximum(features, zeros, out=features)

        head_in, head_in_bias, head_out, head_out_bias = self._head
        units = np.log1p(ones.dot(features)).dot(head_in) + head_in_bias
        out = np.maximum(units, _LEAK * units).dot(head_out) + head_out_bias
        policy = features.dot(out[:CHANNELS])
        policy[readings[0] == STONE] = -np.inf
        return Evaluation(policy, tanh(out.item(CHANNELS)))


@cache
def shipped_network() -> Network:
    return Network(decode(SHIPPED.read_bytes()))
