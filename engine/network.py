"""The learned judgement of a position: which moves look good, and who stands better.

A small network turns each view into a row of numbers. That is done once, on loading, so judging a
position takes only look-ups and sums: NumPy in the browser has no fast matrix product.
"""

from functools import cache
from itertools import accumulate
from math import tanh
from operator import itemgetter
from struct import pack
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.position import Grid, Memo, Position
from engine.rules import DIRECTIONS
from engine.shapes import ARMS, REACH, TAKEN, pattern_of, shape
from engine.views import SIGHT_NUMBERS, SIGHTS, SPANS, VIEWS
from engine.weights import CHANNELS, LINKS, SHIPPED, Floats, Weights, decode

LEAK = 0.1
# NumPy takes longer to convert a Python number than to do a small sum with it.
_ZERO, _HALF, _LEAK = (np.array(number, np.float32) for number in (0, 0.5, LEAK))
# A *reading* is a point's two sights in order, from X's side. The last one means a stone.
# Diagonals have a second set of them.
_READINGS = len(SIGHTS) ** 2 + 1
_STONE = _READINGS - 1


class Evaluation(NamedTuple):
    policy: Floats
    """For each cell, the logarithm of its promise, up to a constant; -inf where it is taken."""
    value: float
    """From -1 to 1, for the side to move."""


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


class _Reader:
    """Gathers a position's readings. A *slot* is a place in all the lines laid end to end."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._lines = Memo(self._read_line)
        self._sights = {
            (pattern_of("", x), pattern_of("", o)): number for number, (x, o) in enumerate(SIGHTS)
        }
        starts = [0, *accumulate(map(len, grid.lines))]
        # By direction and cell.
        self._slots = np.array([[starts[n] + i for n, i in at] for at in grid.through]).T.copy()
        # The cell in each slot, after a spare one that lets a running sum start before the first.
        self.cells = np.array([0, *(cell for line in grid.lines for cell in line)])
        # Running sums have an entry for each slot and side. Spans are measured from these.
        self.origins = (2 * self._slots[..., None] + np.array([0, 0, 1, 1])).ravel()
        self.zeros = np.zeros((grid.area, CHANNELS), np.float32)
        self.ones = np.ones(grid.area, np.float32)

    def _read_line(self, key: int) -> bytes:
        sights, arms = self._sights, len(ARMS)
        start = _READINGS * self._grid.is_diagonal(key)
        readings = [
            start + _STONE
            if x == TAKEN
            else start + sights[x // arms, o // arms] * len(SIGHTS) + sights[x % arms, o % arms]
            for x, o in zip(*self._grid.patterns[key], strict=True)
        ]
        return pack(f"{len(readings)}n", *readings)

    def __call__(self, position: Position) -> NDArray[np.intp]:
        """The readings, by direction and cell."""
        joined = b"".join(itemgetter(*position.keys)(self._lines))
        readings: NDArray[np.intp] = np.frombuffer(joined, np.intp)[self._slots]
        return readings


_reader = cache(_Reader)


def _span_steps(spans: NDArray[np.intp]) -> NDArray[np.uint64]:
    """For each reading, packed in a word: the steps to both ends of each side's span."""
    back, ahead = np.divmod(np.arange(2 * _READINGS) % _READINGS % _STONE, len(SIGHTS))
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
        reader, turn = _reader(position.grid), position.turn
        readings = reader(position)
        rows = self._rows[turn][readings]
        features = _add_directions(self._features.take(rows, 0))

        # Each point hears from those it could share a five with: half the links for each side.
        sent = np.maximum(features[:, :LINKS].copy() * self._scale + _HALF, _ZERO).astype(np.uint16)
        sums = np.add.accumulate(sent.view(np.uint64).take(reader.cells, 0)).ravel()
        steps = self._spans[turn][readings.ravel()].view(np.int16).astype(np.intp)
        ends = sums[steps + reader.origins]
        gated = self._gates.take(rows, 0)
        gated *= (ends[1::2] - ends[::2]).view(np.uint16).astype(np.float32).reshape(gated.shape)
        features[:, -LINKS:] += _add_directions(gated)
        np.maximum(features, reader.zeros, out=features)

        head_in, head_in_bias, head_out, head_out_bias = self._head
        units = np.log1p(reader.ones.dot(features)).dot(head_in) + head_in_bias
        out = np.maximum(units, _LEAK * units).dot(head_out) + head_out_bias
        policy = features.dot(out[:CHANNELS])
        policy[readings[0] == _STONE] = -np.inf
        return Evaluation(policy, tanh(out.item(CHANNELS)))


def _add_directions(rows: Floats) -> Floats:
    """Overwrites `rows`."""
    halves = rows[:2]
    halves += rows[2:]
    total: Floats = halves[0]
    total += halves[1]
    return total


@cache
def shipped_network() -> Network:
    return Network(decode(SHIPPED.read_bytes()))
