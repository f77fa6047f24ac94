"""How long a socket waits: before a ping, for an answer, and before connecting again."""

from dataclasses import dataclass
from random import uniform

_FAILURES_COUNTED = 10
_USUAL_ANSWER_SECONDS = 8


@dataclass
class Backoff:
    urgent: bool = False
    """A live game is being played, so a dead connection costs time on the clock."""
    failures: int = 0
    displacements: int = 0
    latency: float = 0.0
    """How long the latest answer took."""

    @property
    def quiet_seconds(self) -> float:
        return 3 if self.urgent else 15

    @property
    def answer_seconds(self) -> float:
        """A link that has been slow is given longer, and so is each further try."""
        hurried = min(max(3, 2 * self.latency), _USUAL_ANSWER_SECONDS)
        return (hurried if self.urgent else _USUAL_ANSWER_SECONDS) + 2 * self.failures

    def fail(self, *, rate_limited: bool = False) -> float:
        """Count a failure, and give the seconds until the next try."""
        longest = 2 if self.urgent and not rate_limited else 8
        wait = min(0.5 * 2.0**self.failures, longest)
        self.failures = min(self.failures + 1, _FAILURES_COUNTED)
        # At random, so that a restarted server is not met by everyone at once.
        return uniform(0.5, 1) * wait

    def displace(self) -> float:
        """As `fail`, but a success does not reset it: each return may displace another socket."""
        wait = min(0.5 * 2.0**self.displacements, 2 if self.urgent else 60)
        self.displacements = min(self.displacements + 1, _FAILURES_COUNTED)
        return uniform(0.5, 1) * wait
