"""The deep network's numbers, and the file that holds them with its sizes."""

import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.shapes import Shape
from engine.views import SIGHTS
from engine.weights import MAGIC, Floats, Weights, WeightsError

SHIPPED = Path(__file__).with_name("weights.bin")
VERSION = 2
# The numbers that a point sends along each of its lines: four for each kind of span.
LINKS = 16

_HEADER = struct.Struct("<8sI5H")
_LARGEST_SIZE = 256


class Sizes(NamedTuple):
    points: int
    """The most points that are looked at closely."""
    layers: int
    channels: int
    view_units: int
    head_units: int

    @property
    def row(self) -> int:
        """A view's numbers: features, then for each layer what to send and how much to hear."""
        return self.channels + 2 * LINKS * self.layers

    @property
    def layout(self) -> dict[str, tuple[int, int]]:
        """A matrix with an odd number of rows has its bias in the last."""
        channels, layers = self.channels, range(self.layers)
        return {
            "sights": (len(SIGHTS), self.view_units),
            "own_shapes": (len(Shape), self.view_units),
            "other_shapes": (len(Shape), self.view_units),
            # One half for rows and columns, one for diagonals.
            "rows": (self.view_units, 2 * self.row),
            **{f"send{layer}": (channels, LINKS) for layer in layers},
            # From a point's features, what it heard, and the greatest features of any point.
            **{f"mix{layer}": (channels + LINKS + channels + 1, channels) for layer in layers},
            # From the sums of the features, and the greatest of them.
            "head_in": (2 * channels + 1, self.head_units),
            # To the policy's weight for each feature, its bonus for a close point, the value, and
            # the chance of a draw.
            "head_out": (self.head_units + 1, channels + 3),
        }


def _stored(sizes: Sizes) -> np.dtype[np.void]:
    """Each row of a matrix is a scale and a byte for each number, which halves the download."""
    return np.dtype(
        [
            (name, [("scale", "<f4", (1,)), ("numbers", "i1", (columns,))], (rows,))
            for name, (rows, columns) in sizes.layout.items()
        ]
    )


def encode(sizes: Sizes, weights: Weights) -> bytes:
    stored = np.zeros((), _stored(sizes))
    for name in sizes.layout:
        scale: Floats = np.abs(weights[name]).max(axis=1, keepdims=True) / 127
        stored[name]["scale"] = scale
        stored[name]["numbers"] = np.rint(weights[name] / np.where(scale, scale, 1))
    return _HEADER.pack(MAGIC, VERSION, *sizes) + stored.tobytes()


def is_deep(data: bytes) -> bool:
    return len(data) >= _HEADER.size and _HEADER.unpack_from(data)[:2] == (MAGIC, VERSION)


def decode(data: bytes) -> tuple[Sizes, Weights]:
    if not is_deep(data):
        raise WeightsError(f"this is not a file of weights of version {VERSION}")
    sizes = Sizes(*_HEADER.unpack_from(data)[2:])
    if not all(0 < size <= _LARGEST_SIZE for size in sizes):
        raise WeightsError(f"the network's sizes must be from 1 to {_LARGEST_SIZE}")
    if len(data) != _HEADER.size + _stored(sizes).itemsize:
        raise WeightsError("the file of weights has the wrong length")
    (stored,) = np.frombuffer(data, _stored(sizes), offset=_HEADER.size)
    if not all(np.isfinite(stored[name]["scale"]).all() for name in sizes.layout):
        raise WeightsError("the weights are not all finite")
    return sizes, {name: stored[name]["scale"] * stored[name]["numbers"] for name in sizes.layout}
