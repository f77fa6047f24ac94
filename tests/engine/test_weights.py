import zlib

import numpy as np
import pytest

from engine.weights import LAYOUT, SHIPPED, WeightsError, decode, encode

DATA = SHIPPED.read_bytes()


def test_weights_come_back_as_they_were_written():
    weights = decode(DATA)
    assert {name: part.shape for name, part in weights.items()} == LAYOUT
    assert encode(weights) == DATA


def test_the_shipped_weights_are_a_small_download():
    assert len(zlib.compress(DATA)) < 50_000


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "not a file of weights"),
        (DATA[:10], "not a file of weights"),
        (b"<html>" + DATA[6:], "not a file of weights"),
        (DATA[:8] + b"\2" + DATA[9:], "version 2"),
        (DATA[:-1], "wrong length"),
        (DATA + b"\0\0", "wrong length"),
        (DATA[:-2] + np.array(np.nan, "<f2").tobytes(), "not all finite"),
    ],
    ids=["empty", "cut header", "other file", "other version", "short", "long", "nan"],
)
def test_a_damaged_file_is_refused(data, complaint):
    with pytest.raises(WeightsError, match=complaint):
        decode(data)
