"""Adding a line to a plan of conditional moves."""

from collections.abc import Iterable

from backend.wire.correspondence import Line


def with_line(lines: Iterable[Line], new: Line) -> list[Line]:
    """The new line replaces any that it extends, or that answers the same move otherwise."""
    kept = []
    for line in lines:
        fork = next((i for i, (a, b) in enumerate(zip(line, new, strict=False)) if a != b), None)
        if fork is None and len(line) >= len(new):
            new = line
        elif fork is not None and fork % 2 == 0:
            kept.append(line)
    return [*kept, new]
