"""Gradient descent on one matrix: Adam, along the principal axes of its gradients (SOAP).

The network's inputs move together, so plain Adam takes steps that are too long one way and too
short in all the others.
"""

import numpy as np

from engine.weights import Floats

_MOMENTUM = 0.9
_MEMORY = 0.98
_STEPS_BETWEEN_AXES = 10


class Descent:
    def __init__(self, shape: tuple[int, ...]) -> None:
        rows, cols = (1, *shape)[-2:]
        self._steps = 0
        self._mean = np.zeros((rows, cols), np.float32)
        self._square = np.zeros((rows, cols), np.float32)
        self._spreads = [np.zeros((rows, rows)), np.zeros((cols, cols))]
        self._axes = [np.eye(rows, dtype=np.float32), np.eye(cols, dtype=np.float32)]

    def direction(self, gradient: Floats) -> Floats:
        """The step to take against the gradient, at a rate of 1."""
        slope = gradient.reshape(self._mean.shape)
        for spread, side in zip(self._spreads, (slope, slope.T), strict=True):
            spread += (1 - _MEMORY) * (side @ side.T - spread)
        if self._steps % _STEPS_BETWEEN_AXES == 0:
            self._turn_axes()
        self._steps += 1
        left, right = self._axes
        self._mean += (1 - _MOMENTUM) * (slope - self._mean)
        self._square += (1 - _MEMORY) * ((left.T @ slope @ right) ** 2 - self._square)
        mean = left.T @ self._mean @ right / (1 - _MOMENTUM**self._steps)
        size = np.sqrt(self._square / (1 - _MEMORY**self._steps)) + 1e-3
        step: Floats = left @ np.clip(mean / size, -1, 1) @ right.T
        return step.reshape(gradient.shape)

    def _turn_axes(self) -> None:
        axes = [np.linalg.eigh(spread)[1].astype(np.float32) for spread in self._spreads]
        left, right = ((new.T @ old) ** 2 for new, old in zip(axes, self._axes, strict=True))
        self._square, self._axes = left @ self._square @ right.T, axes
