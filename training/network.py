"""The deep network as compiled code holds it, and the sizes that are trained."""

import numpy as np

from engine.deep.weights import LINKS, SHIPPED, Sizes, decode
from engine.network import view_units
from engine.views import VIEWS
from engine.weights import Floats, Weights
from training.board import CELLS
from training.compiling import LANES, Record

# The channels and the head's units are multiples of LANES, and the points of eight.
SIZES = Sizes(points=64, layers=3, channels=32, view_units=96, head_units=64)
POINTS, LAYERS, CHANNELS, _, HEAD_UNITS = SIZES
# The rows of a layer's `mix` that take what was heard, the greatest features, and the bias.
HEARD, TOP, BIAS = CHANNELS, CHANNELS + LINKS, 2 * CHANNELS + LINKS
# The head's outputs, after the policy's weights.
BONUS, VALUE, DRAW = range(CHANNELS, CHANNELS + 3)
MOST_INTEREST = 255

# The network with its rows worked out. A gradient has the same form.
BAKED = np.dtype(
    [
        ("rows", "f4", (2 * len(VIEWS), SIZES.row)),
        ("send", "f4", (LAYERS, CHANNELS, LINKS)),
        ("mix", "f4", (LAYERS, BIAS + 1, CHANNELS)),
        ("head_in", "f4", (2 * CHANNELS + 1, HEAD_UNITS)),
        ("head_out", "f4", (HEAD_UNITS + 1, CHANNELS + LANES)),
        # Transposed, for the way back.
        ("send_back", "f4", (LAYERS, LINKS, CHANNELS)),
        ("own_back", "f4", (LAYERS, CHANNELS, CHANNELS)),
        ("heard_back", "f4", (LAYERS, CHANNELS, LINKS)),
    ]
)
# What a forward pass leaves behind. A *point* is the number of a cell that is looked at closely.
TRACE = np.dtype(
    [
        ("features", "f4", (LAYERS + 1, POINTS, CHANNELS)),
        ("top", "f4", (LAYERS + 1, CHANNELS)),
        ("said", "f4", (POINTS, LINKS)),
        ("sent", "f4", (LAYERS, POINTS, 4, LINKS)),
        # By direction and point. The points count from 1 here, and the first sum is 0.
        ("sums", "f4", (4, POINTS + 1, LINKS)),
        ("received", "f4", (LAYERS, POINTS, 4, LINKS)),
        ("heard", "f4", (LAYERS, POINTS, LINKS)),
        ("shared", "f4", CHANNELS),
        ("pool", "f4", CHANNELS),
        ("inputs", "f4", 2 * CHANNELS),
        ("units", "f4", HEAD_UNITS),
        ("out", "f4", CHANNELS + LANES),
        ("policy", "f4", CELLS),
        ("count", "i8"),
        ("cells", "u4", POINTS + 1),
        ("rows", "u4", (POINTS, 4)),
        ("tally", "u2", MOST_INTEREST + 1),
        ("interests", "u1", CELLS),
        # By direction and cell: the last running sum that has been reached there.
        ("reached", "u1", (4, CELLS)),
        # By point and direction: the running sum before its own, and those that bound its spans.
        ("before", "u1", (POINTS, 4)),
        ("ends", "u1", (POINTS, 4, 4, 2)),
    ],
    align=True,
)


def zeroed(kind: np.dtype[np.void]) -> Record:
    """A record that starts at a cache line: vectors that cross one take twice as long."""
    line = 4 * LANES
    memory = np.zeros(kind.itemsize + line, np.uint8)
    start = -memory.ctypes.data % line
    return memory[start : start + kind.itemsize].view(kind)[0]


def dense_parts(baked: Record) -> Weights:
    """Views of the arrays that are weights as they stand."""
    layered = {f"{name}{n}": baked[name][n] for name in ("send", "mix") for n in range(LAYERS)}
    return layered | {"head_in": baked["head_in"], "head_out": baked["head_out"][:, : DRAW + 1]}


def bake(weights: Weights, units: Floats) -> Record:
    baked = zeroed(BAKED)
    np.matmul(units, weights["rows"], out=baked["rows"].reshape(len(units), -1))
    for name, part in dense_parts(baked).items():
        part[:] = weights[name]
    baked["mix"][:, :HEARD] += np.eye(CHANNELS)
    baked["send_back"] = baked["send"].swapaxes(1, 2)
    baked["own_back"] = baked["mix"][:, :HEARD].swapaxes(1, 2)
    baked["heard_back"] = baked["mix"][:, HEARD:TOP].swapaxes(1, 2)
    return baked


def bake_shipped() -> Record:
    _, weights = decode(SHIPPED.read_bytes())
    return bake(weights, view_units(weights))
