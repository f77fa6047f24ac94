"""Quiet sounds, made by oscillators so that there is nothing to download."""

from enum import Enum
from functools import cache
from typing import Any

import js

_VOLUME = 0.07


class Sound(Enum):
    """Each is the length of its notes in seconds, then their pitches."""

    X = (0.07, 520)
    O = (0.07, 390)  # noqa: E741
    WIN = (0.16, 523, 659, 784)
    END = (0.2, 392, 311)


@cache
def _context() -> Any:
    return js.AudioContext.new()


def play(sound: Sound) -> None:
    # Browsers allow no sound before the first touch, and would play it late.
    activation = getattr(js.navigator, "userActivation", None)
    if not hasattr(js, "AudioContext") or (activation and not activation.hasBeenActive):
        return
    context = _context()
    if context.state == "suspended":
        context.resume()
    length, *pitches = sound.value
    for index, pitch in enumerate(pitches):
        start = context.currentTime + 0.7 * length * index
        note, gain = context.createOscillator(), context.createGain()
        note.type = "triangle"
        note.frequency.value = pitch
        gain.gain.setValueAtTime(_VOLUME, start)
        gain.gain.exponentialRampToValueAtTime(0.001, start + length)
        note.connect(gain).connect(context.destination)
        note.start(start)
        note.stop(start + length)
