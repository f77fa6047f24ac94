"""Any program that speaks the protocol, as a player in a match."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from queue import Empty, Queue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from time import monotonic

from engine.gomocup.coordinates import COORDINATES, read_point, write_point
from engine.gomocup.lines import read_lines
from engine.gomocup.other_rules import NEAREST_RULE
from engine.matches.referee import Mover
from engine.rules import Game, Point

_SECONDS_TO_START = 30.0
_SECONDS_TO_END = 1.0
# The protocol's way to say that only the single move is timed.
_ENDLESS = 2**31 - 1


class BrainError(Exception):
    """The program stopped, or refused a command."""


@dataclass(frozen=True)
class Program:
    """A brain's command line. Each game gets a new process, so no game can spoil the next."""

    command: tuple[str, ...]
    seconds: float = 1.0
    """The time for a move."""
    grace: float = 1.0
    """How much later than that a move still counts."""
    rule: int | None = NEAREST_RULE
    """Sent as `INFO rule`, unless it is None."""

    @contextmanager
    def seat(self, opening: Game) -> Iterator[Mover]:
        with closing(_Connection(self)) as connection:
            connection.start(opening.size)
            yield connection.move


class _Connection:
    def __init__(self, program: Program) -> None:
        self._program = program
        # In a session of its own, so that a brain behind a wrapper script is stopped with it.
        self._process = Popen(
            program.command, stdin=PIPE, stdout=PIPE, bufsize=0, start_new_session=True
        )
        self._answers: Queue[str | None] = Queue()
        self._has_position = False
        Thread(target=self._listen, daemon=True).start()

    def start(self, size: int) -> None:
        answer = self._ask([f"START {size}"], _SECONDS_TO_START)
        if answer.upper() != "OK":
            raise BrainError(f"it answered START {size} with {answer[:200]!r}")
        milliseconds = round(self._program.seconds * 1000)
        self._send([f"INFO timeout_turn {milliseconds}", "INFO timeout_match 0"])
        if self._program.rule is not None:
            self._send([f"INFO rule {self._program.rule}"])

    def move(self, game: Game) -> Point:
        request = [f"INFO time_left {_ENDLESS}", *self._position(game)]
        self._has_position = True
        answer = self._ask(request, self._program.seconds + self._program.grace)
        if not COORDINATES.fullmatch(answer):
            raise BrainError(f"it answered {answer[:200]!r} instead of moving")
        return read_point(answer, game.size)

    def close(self) -> None:
        process = self._process
        assert process.stdin
        try:
            self._send(["END"])
            process.stdin.close()
            with suppress(TimeoutExpired):
                process.wait(_SECONDS_TO_END)
        finally:
            if process.poll() is None:
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()

    def _position(self, game: Game) -> list[str]:
        if self._has_position:
            return [f"TURN {write_point(game.moves[-1], game.size)}"]
        # Some brains replay the stones, so they go in the order of play.
        stones = [
            f"{write_point(point, game.size)},{1 if game.board.stone(point) is game.turn else 2}"
            for point in (*sorted(game.start.x | game.start.o), *game.moves)
        ]
        return ["BOARD", *stones, "DONE"] if stones else ["BEGIN"]

    def _send(self, lines: list[str]) -> None:
        assert self._process.stdin
        # A brain that has stopped is reported when its answer is missed, with its last words.
        with suppress(OSError):
            self._process.stdin.write("".join(f"{line}\r\n" for line in lines).encode())

    def _ask(self, lines: list[str], seconds: float) -> str:
        deadline = monotonic() + seconds
        self._send(lines)
        try:
            answer = self._answers.get(timeout=max(0, deadline - monotonic()))
        except Empty:
            raise TimeoutError(f"it did not answer within {seconds:g} s") from None
        if answer is None:
            raise BrainError("it stopped without answering")
        return answer

    def _listen(self) -> None:
        assert self._process.stdout
        may_refuse_rule = self._program.rule is not None
        with self._process.stdout as pipe:
            for line in read_lines(pipe):
                # Banners, MESSAGE and DEBUG lines are passed over.
                is_status = line.split()[0].upper() in ("OK", "ERROR", "UNKNOWN")
                # A brain that lacks the rule may say so with an ERROR, and then play its own.
                if is_status and may_refuse_rule and "rule" in line.lower():
                    may_refuse_rule = False
                elif is_status or COORDINATES.fullmatch(line):
                    self._answers.put(line)
        self._answers.put(None)
