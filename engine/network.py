"""The learned judgement of a position: which moves look good, and who stands better.

A small network turns each view into a row of numbers. That is done once, on loading, so judging a
position takes only look-ups and sums: NumPy in the browser has no fast matrix product.
"""

from array import array
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.position import Grid, Memo, Position
from engine.shapes import ARMS, TAKEN, pattern_of, shape
from engine.views import SIGHT_NUMBERS, SIGHTS, SPANS, VIEWS
from engine.weights import CHANNELS, LINKS, SHIPPED, Floats, Weights, decode

LEAK = 0.1
# A *reading* is a point's two sights in order, from X's side. The last one means a stone.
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
    units = weights["sights"][back]
    units += weights["sights"][ahead]
    units += weights["own_shapes"][own]
    units += weights["other_shapes"][other]
    np.maximum(units, 0, out=units)
    return units


class _Reader:
    """Gathers a position's readings. A *slot* is a place in all the lines laid end to end."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._line = Memo(self._read_line).__getitem__
        self._sights = {
            (pattern_of("", x), pattern_of("", o)): number for number, (x, o) in enumerate(SIGHTS)
        }
        starts = [0, *accumulate(map(len, grid.lines))]
        # By direction and cell.
        self._slots = np.array([[starts[n] + i for n, i in at] for at in grid.through]).T.copy()
        # The cell in each slot, after a spare one that lets a running sum start before the first.
        self.cells = np.array([0, *(cell for line in grid.lines for cell in line)])
        # Where a point's own slot lies in running sums that have a row for each slot and side.
        self.sums = (2 * self._slots[..., None] + np.array([0, 1])).astype(np.intp)

    def _read_line(self, key: int) -> bytes:
        sights, arms = self._sights, len(ARMS)
        readings = [
            _STONE
            if x == TAKEN
            else sights[x // arms, o // arms] * len(SIGHTS) + sights[x % arms, o % arms]
            for x, o in zip(*self._grid.patterns[key], strict=True)
        ]
        return array("H", readings).tobytes()

    def __call__(self, position: Position) -> NDArray[np.intp]:
        """The readings, by direction and cell."""
        joined = b"".join(map(self._line, position.keys))
        return np.frombuffer(joined, np.uint16).take(self._slots).astype(np.intp)


_reader = cache(_Reader)


class Network:
    def __init__(self, weights: Weights) -> None:
        rows = (view_units(weights) @ weights["rows"]).reshape(-1, CHANNELS + LINKS)
        # A stone's row switches off all of its features.
        stone = np.array([[-1e4] * CHANNELS + [0] * LINKS] * 2, np.float32)
        rows = np.concatenate([rows, stone])
        self._features, self._gates = rows[:, :CHANNELS].copy(), rows[:, CHANNELS:].copy()
        self._rows = [2 * np.append(numbers, len(VIEWS)) for numbers in view_numbers()]
        self._head = [weights[f"head_{name}"] for name in ("in", "in_bias", "out", "out_bias")]

        # By colour to move, reading and side: the steps to each end of a span in the running sums.
        self._backs, self._aheads = [], []
        for spans in (np.array(SPANS), np.array(SPANS)[:, ::-1]):
            back, ahead = np.divmod(np.append(np.arange(_STONE), 0), len(SIGHTS))
            self._backs.append(-2 * spans[back])
            self._aheads.append(2 * spans[ahead] + 2)

    def __call__(self, position: Position) -> Evaluation:
        reader, turn = _reader(position.grid), position.turn
        readings = reader(position)
        rows = self._rows[turn].take(readings)
        rows[2:] += 1
        features = _add_directions(self._features.take(rows, 0))

        # Each point hears from those it could share a five with: half the links for each side.
        sent = np.maximum(features[:, :LINKS], 0).take(reader.cells, 0)
        sums = np.add.accumulate(sent).reshape(-1, LINKS // 2)
        heard = sums.take(self._aheads[turn].take(readings, 0) + reader.sums, 0)
        heard -= sums.take(self._backs[turn].take(readings, 0) + reader.sums, 0)
        gated = self._gates.take(rows, 0)
        gated *= heard.reshape(gated.shape)
        features[:, -LINKS:] += _add_directions(gated)
        np.maximum(features, 0, out=features)

        head_in, head_in_bias, head_out, head_out_bias = self._head
        units = np.log1p(np.add.reduce(features)) @ head_in + head_in_bias
        out = np.maximum(units, LEAK * units) @ head_out + head_out_bias
        policy = features @ out[:CHANNELS]
        policy[readings[0] == _STONE] = -np.inf
        return Evaluation(policy, float(np.tanh(out[CHANNELS])))


def _add_directions(rows: Floats) -> Floats:
    halves = rows[:2] + rows[2:]
    total: Floats = halves[0] + halves[1]
    return total


@cache
def shipped_network() -> Network:
    return Network(decode(SHIPPED.read_bytes()))
