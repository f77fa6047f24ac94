import zlib

import numpy as np
import pytest

from engine import weights as small_weights
from engine.deep.network import DeepNetwork
from engine.deep.weights import SHIPPED, Sizes, decode, encode
from engine.position import Position
from engine.weights import WeightsError
from tests.diagrams import scramble

DATA = SHIPPED.read_bytes()
HEADER = 22


def test_the_shipped_weights_are_a_small_download():
    assert len(zlib.compress(DATA)) < 60_000


def test_a_network_of_other_sizes_comes_back_to_a_part_in_250_and_judges():
    sizes = Sizes(points=8, layers=1, channels=6, view_units=5, head_units=4)
    weights = {
        name: np.sin(np.arange(rows * columns, dtype=np.float32)).reshape(rows, columns)
        for name, (rows, columns) in sizes.layout.items()
    }
    weights["sights"][0] = 0
    read_sizes, read = decode(encode(sizes, weights))
    assert read_sizes == sizes
    assert max(np.abs(read[name] - part).max() for name, part in weights.items()) < 1 / 250
    policy, _ = DeepNetwork(sizes, read)(Position(scramble(1, size=15, stones=10)))
    assert np.isfinite(policy).sum() == 15 * 15 - 10


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "not a file of weights"),
        (DATA[: HEADER - 1], "not a file of weights"),
        (small_weights.SHIPPED.read_bytes(), "not a file of weights of version 2"),
        (DATA[:12] + b"\0\0" + DATA[14:], "sizes must be"),
        (DATA[:14] + b"\xff\xff" + DATA[16:], "sizes must be"),
        (DATA[:-1], "wrong length"),
        (DATA + b"\0", "wrong length"),
        (DATA[:HEADER] + np.float32("nan").tobytes() + DATA[HEADER + 4 :], "not all finite"),
    ],
    ids=["empty", "cut header", "small", "no points", "huge", "short", "long", "nan"],
)
def test_a_damaged_file_is_refused(data, complaint):
    with pytest.raises(WeightsError, match=complaint):
        decode(data)
