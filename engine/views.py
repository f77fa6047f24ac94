"""The network's input: both sides' patterns at a point along one line, as one number.

A *sight* is what lies one way from a point: the arm of the side to move, and the other side's.
A *view* is the two sights along a line, in either order, so the network is the same in a mirror.
"""

from itertools import combinations_with_replacement

from engine.shapes import ARMS, REACH


def _other_arms(arm: str) -> list[str]:
    """The arms that the opponent can have where one side has this one."""
    if "X" in arm:
        return ["_" * arm.index("X")]
    return [arm, *(other for other in ARMS if other.startswith(f"{arm}X"))]


SIGHTS = tuple((arm, other) for arm in ARMS for other in _other_arms(arm))
SIGHT_NUMBERS = {sight: number for number, sight in enumerate(SIGHTS)}
VIEWS = tuple(combinations_with_replacement(range(len(SIGHTS)), 2))

# For each sight and side: how many points that way could share a five with this one.
SPANS = tuple(tuple(min(len(arm), REACH - 1) for arm in sight) for sight in SIGHTS)
