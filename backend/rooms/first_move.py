"""The wait for each side's first move, before a live clock starts. Pure."""

from backend.wire.rooms import FirstMove

WITHIN = 60.0
# A host is often in a messenger, sending the link, when their friend joins.
AWAY_WITHIN = 300.0


def awaited(now: float) -> FirstMove:
    return FirstMove(now, now + WITHIN)


def noted(wait: FirstMove, now: float, *, looking: bool) -> FirstMove:
    """A player who comes back has the usual time from then, however late they come."""
    if looking != wait.away:
        return wait
    if looking:
        return FirstMove(wait.since, min(now, wait.since + AWAY_WITHIN) + WITHIN)
    return FirstMove(wait.since, max(wait.due_at, wait.since + AWAY_WITHIN), away=True)


def after_outage(wait: FirstMove, down: float, up: float, grace: float) -> FirstMove:
    if up <= wait.since:
        return wait
    # A frozen node's outage comes again and again, each time longer, and has one grace period.
    added = up - down + grace if wait.since <= down else up - wait.since
    return FirstMove(up, wait.due_at + added, wait.away)
