"""The network's numbers, and the file that holds them."""

import struct
from math import prod
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.shapes import Shape
from engine.views import SIGHTS

Floats: TypeAlias = NDArray[np.float32]
Weights: TypeAlias = dict[str, Floats]

SHIPPED = Path(__file__).with_name("weights.bin")

# The features of a point. The first LINKS of them are sent along its lines, the last receive.
CHANNELS = 32
LINKS = 8
_VIEW_UNITS = 96
HEAD_UNITS = 48
LAYOUT: dict[str, tuple[int, ...]] = {
    "sights": (len(SIGHTS), _VIEW_UNITS),
    "own_shapes": (len(Shape), _VIEW_UNITS),
    "other_shapes": (len(Shape), _VIEW_UNITS),
    # One half for rows and columns, one for diagonals: features, then gates on the links.
    "rows": (_VIEW_UNITS, 2 * (CHANNELS + LINKS)),
    "head_in": (CHANNELS, HEAD_UNITS),
    "head_in_bias": (HEAD_UNITS,),
    # The policy's weight for each feature, then the value.
    "head_out": (HEAD_UNITS, CHANNELS + 1),
    "head_out_bias": (CHANNELS + 1,),
}

MAGIC = b"CARONET\0"
_VERSION = 1
_HEADER = struct.Struct("<8sI")
_NUMBER = np.dtype("<f2")


class WeightsError(ValueError):
    """A file that does not hold weights for this network."""


def encode(weights: Weights) -> bytes:
    numbers = (weights[name].astype(_NUMBER).tobytes() for name in LAYOUT)
    return _HEADER.pack(MAGIC, _VERSION) + b"".join(numbers)


def decode(data: bytes) -> Weights:
    if len(data) < _HEADER.size or not data.startswith(MAGIC):
        raise WeightsError("this is not a file of weights")
    _, version = _HEADER.unpack_from(data)
    if version != _VERSION:
        raise WeightsError(f"the weights are of version {version}, not {_VERSION}")
    sizes = [prod(shape) for shape in LAYOUT.values()]
    if len(data) != _HEADER.size + sum(sizes) * _NUMBER.itemsize:
        raise WeightsError("the file of weights has the wrong length")
    numbers = np.frombuffer(data, _NUMBER, offset=_HEADER.size).astype(np.float32)
    if not np.isfinite(numbers).all():
        raise WeightsError("the weights are not all finite")
    parts = np.split(numbers, np.cumsum(sizes)[:-1])
    return {name: part.reshape(LAYOUT[name]) for name, part in zip(LAYOUT, parts, strict=True)}
