"""Where training has got to: the weights at full precision, and how much went into them."""

from __future__ import annotations

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from engine.weights import Weights, WeightsError
from training.network import SIZES

COMMITTED = Path(__file__).with_name("checkpoint.npz")


class SmallCheckpointError(WeightsError):
    """A sound file, of the network that is no longer trained."""


@dataclass(frozen=True)
class Checkpoint:
    weights: Weights
    rounds: int = 0
    games: int = 0

    @classmethod
    def read(cls, path: Path) -> Checkpoint:
        try:
            with np.load(BytesIO(path.read_bytes())) as file:
                if "head_in_bias" in file:
                    raise SmallCheckpointError(f"{path} is a checkpoint of the small network")
                weights = {name: file[name].reshape(shape) for name, shape in SIZES.layout.items()}
                return cls(weights, int(file["rounds"]), int(file["games"]))
        except SmallCheckpointError:
            raise
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
            raise WeightsError(f"{path} is not a checkpoint of this network") from error

    def write(self, path: Path) -> None:
        file = BytesIO()
        arrays: dict[str, Any] = {"rounds": self.rounds, "games": self.games, **self.weights}
        np.savez_compressed(file, **arrays)
        write_whole(path, file.getvalue())


def write_whole(path: Path, data: bytes) -> None:
    """A run that is stopped leaves the old file or the new one, never a part."""
    draft = path.with_suffix(".part")
    draft.write_bytes(data)
    draft.replace(path)
