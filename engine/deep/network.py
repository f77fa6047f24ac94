"""A network that follows threats from point to point, along the lines that join them.

It looks closely at only the most interesting points, so its cost hardly grows with the board. Each
starts with features from its four views. In each layer it then sends numbers along its lines, and
hears the sums of those from the points that it could share a five with.
"""

from functools import cache
from math import tanh
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.deep.patterns import interests, spans
from engine.deep.weights import LINKS, SHIPPED, Sizes, decode
from engine.network import LEAK, Evaluation, view_numbers, view_units
from engine.position import Position
from engine.readings import add_directions, reader_of
from engine.rules import DIRECTIONS
from engine.weights import Floats, Weights

# The policy of a point that is not looked at closely, for each unit of its interest.
INTEREST_SLOPE = 1 / 16
# Links travel as 16-bit integers, four to a word, which makes their running sums ten times as
# quick. The sum over a span may reach 256.
_LINK_SCALE = 256
_WORDS = LINKS // 4
_VIEWS_AT_ONCE = 100
_ZERO, _LEAK = (np.array(number, np.float32) for number in (0, LEAK))

Number = TypeVar("Number", bound=np.generic)


def _by_reading(table: NDArray[Number], stone: float) -> NDArray[Number]:
    """From a table by two sights. Diagonals get a copy."""
    rows = table.reshape(-1, *table.shape[2:])
    return np.concatenate([rows, np.full_like(rows[:1], stone)] * 2)


def _span_steps(turn: int) -> NDArray[np.int16]:
    """By the end and the reading: from a slot's first running sum to those at its spans' ends."""
    reach = spans()[:, :, :: -1 if turn else 1].reshape(*spans().shape[:2], _WORDS, 2)
    ends = -reach[..., 0], reach[..., 1] + 1
    steps = [_by_reading(_WORDS * end + np.arange(_WORDS, dtype=np.int16), 0) for end in ends]
    return np.array(steps)


def _tables(sizes: Sizes, weights: Weights) -> tuple[Floats, Floats]:
    """Each view's features, and for each layer what it sends and how much it hears."""
    units = view_units(weights)
    features = np.empty((2 * len(units), sizes.channels), np.float32)
    links = np.empty((2 * sizes.layers, 2 * len(units), LINKS), np.float32)
    # In parts, since a browser compiles a hot function for its next call, not the running one.
    for first in range(0, len(units), _VIEWS_AT_ONCE):
        part = (units[first : first + _VIEWS_AT_ONCE] @ weights["rows"]).reshape(-1, sizes.row)
        rows = slice(2 * first, 2 * first + len(part))
        features[rows] = part[:, : sizes.channels]
        links[:, rows] = part[:, sizes.channels :].reshape(len(part), -1, LINKS).swapaxes(0, 1)
    return features, links


class DeepNetwork:
    def __init__(self, sizes: Sizes, weights: Weights) -> None:
        channels = sizes.channels
        self._points = sizes.points
        self._interests = _by_reading((interests() * INTEREST_SLOPE).astype(np.float32), -np.inf)
        # By the colour to move.
        self._steps = [_span_steps(turn) for turn in (0, 1)]
        self._rows = [_by_reading(2 * numbers, 0) for numbers in view_numbers()]
        for rows in self._rows:
            rows[len(rows) // 2 :] += 1

        self._features, self._links = _tables(sizes, weights)
        # The half makes the conversion to integers round.
        self._links[::2] *= _LINK_SCALE
        self._links[::2] += 0.5
        self._links[1::2] /= _LINK_SCALE

        self._layers = []
        for layer in range(sizes.layers):
            own, heard, top, bias = np.split(
                weights[f"mix{layer}"], [channels, channels + LINKS, -1]
            )
            own = own + np.eye(channels, dtype=np.float32)
            self._layers.append((weights[f"send{layer}"] * _LINK_SCALE, own, heard, top, bias[0]))
        head_in, head_out = weights["head_in"], weights["head_out"]
        self._head = head_in[:channels], head_in[channels:-1], head_in[-1]
        self._out = head_out[:-1], head_out[-1]

        entries = len(DIRECTIONS) * sizes.points
        # The first row is what a point sends if it is not looked at.
        self._sent = np.zeros((1 + entries, LINKS), np.uint16)
        self._entries = np.arange(1, 1 + entries)
        self._zeros = np.zeros(sizes.points * max(channels, len(DIRECTIONS) * LINKS), np.float32)
        self._ones = np.ones(sizes.points, np.float32)

    def __call__(self, position: Position) -> Evaluation:
        policy, value, _ = self.judge(position)
        return Evaluation(policy, value)

    def judge(self, position: Position) -> tuple[Floats, float, float]:
        """The policy, the value, and the chance of a draw."""
        reader, turn = reader_of(position.grid), position.turn
        readings = reader(position)
        policy = add_directions(self._interests[readings])
        ranked = policy.copy()
        ranked.partition(cut := max(len(policy) - self._points - 1, 0))
        (cells,) = (policy > max(ranked.item(cut), 0)).nonzero()
        count = len(cells)

        readings, slots = readings.take(cells, 1), reader.slots.take(cells, 1).ravel()
        rows = self._rows[turn][readings]
        features, links = add_directions(self._features.take(rows, 0)), self._links.take(rows, 1)
        zeros = self._zeros[: features.size].reshape(features.shape)
        np.maximum(features, zeros, out=features)

        senders = np.zeros(len(reader.cells), np.intp)
        senders[1:][slots] = self._entries[: len(slots)]
        ends = self._steps[turn].take(readings.ravel(), 1).astype(np.intp)
        ends += (_WORDS * slots).repeat(_WORDS).reshape(-1, _WORDS)
        words, shape = self._sent.view(np.uint64), links.shape[1:]
        sent, own_words = self._sent[1 : 1 + len(slots)].reshape(shape), words[1 : 1 + len(slots)]
        silence = self._zeros[: sent.size].reshape(shape)
        for layer, (send, own, hear, top, bias) in enumerate(self._layers):
            loud, gates = links[2 * layer], links[2 * layer + 1]
            loud += features @ send
            sent[...] = np.maximum(loud, silence, out=loud)
            before, heard = np.add.accumulate(words.take(senders, 0)).ravel()[ends]
            heard -= before
            heard -= own_words
            gates *= heard.view(np.uint16).astype(np.float32).reshape(shape)
            shared = _greatest(features).dot(top) + bias
            features = features @ own
            features += add_directions(gates) @ hear
            features += shared
            np.maximum(features, zeros, out=features)

        sums_in, top_in, bias = self._head
        units = np.log1p(self._ones[:count].dot(features)).dot(sums_in)
        units += _greatest(features).dot(top_in) + bias
        out = np.maximum(units, _LEAK * units).dot(self._out[0]) + self._out[1]
        policy[cells] = features.dot(out[:-3]) + out[-3]
        return policy, tanh(out.item(-2)), (1 + tanh(out.item(-1))) / 2


def _greatest(features: Floats) -> Floats:
    greatest: Floats = np.maximum.reduce(features, initial=0)
    return greatest


@cache
def deep_network() -> DeepNetwork:
    return DeepNetwork(*decode(SHIPPED.read_bytes()))
