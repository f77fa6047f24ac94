"""`pbrain-caro`: the engine behind the Gomocup protocol."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from itertools import takewhile
from random import Random
from time import monotonic

from engine.gomocup.coordinates import read_point, write_point
from engine.gomocup.lines import read_lines
from engine.gomocup.other_rules import without_wins
from engine.gomocup.time_limits import TimeLimits
from engine.levels import LEVELS, MOST_SECONDS, choose_move
from engine.openings.swap2 import Choice, Swap2
from engine.openings.swap2_player import next_act
from engine.rules import SIZES, Board, Game, OccupiedError, Point, RuleError, Side
from engine.slices import finish

# The protocol knows only "own" and "opponent's" stones, and the rule treats both sides alike.
_OWN, _OPPONENT = Side.X, Side.O
_FIELDS = {"1": _OWN, "2": _OPPONENT}
# In a continuous game, 3 is a stone of a line that has won. It blocks.
_FIELDS_OF_OTHER_RULES = _FIELDS | {"3": _OPPONENT}
# Yixin-Board sends these unasked, and expects no answer.
_NOTHING_TO_DO = ("YXBLOCKPATHRESET", "YXBLOCKRESET", "YXHASHCLEAR", "YXSHOWINFO", "YXSTOP")
# What has been chosen, by the number of stones that SWAP2BOARD lists.
_SWAP2 = {0: Swap2(), 3: Swap2(), 5: Swap2((Choice.PLACE_TWO,))}


class CommandError(ValueError):
    pass


class Brain:
    """Answers a manager's lines. The board changes only once a command has succeeded."""

    def __init__(self, level: int, rng: Random, lines: Iterator[str]) -> None:
        self._level, self._rng = level, rng
        self._lines = takewhile(lambda line: _split(line)[0] != "END", lines)
        self._limits = TimeLimits()
        self._board: Board | None = None
        self._managers_rule: str | None = None
        self._commands: dict[str, Callable[[str], str | None]] = {
            "ABOUT": self._about,
            "BEGIN": self._begin,
            "BOARD": self._set_up,
            "INFO": self._info,
            "RESTART": self._restart,
            "START": self._start,
            "SWAP2BOARD": self._swap2,
            "TAKEBACK": self._take_back,
            "TURN": self._turn,
            "YXBLOCK": self._block,
            "YXBLOCKUNDO": self._block,
            "YXBOARD": self._set_up_and_wait,
            "YXNBEST": lambda _: self._move(self._started),
            "YXSHOWFORBID": lambda _: "FORBID .",
            **dict.fromkeys(_NOTHING_TO_DO, lambda _: None),
        }

    def answers(self) -> Iterator[str]:
        for line in self._lines:
            word, rest = _split(line)
            if word not in self._commands:
                yield f"UNKNOWN {word[:20]!a} is not a command of this brain"
                continue
            try:
                if answer := self._commands[word](rest):
                    yield answer
            except (CommandError, RuleError) as error:
                yield f"ERROR {error}"

    @property
    def _started(self) -> Board:
        if self._board is None:
            raise CommandError("START must come first")
        return self._board

    @property
    def _seconds(self) -> float:
        return min(MOST_SECONDS, self._limits.seconds_to_think())

    def _about(self, _: str) -> str:
        return f'name="Caro", version="{version("caro")}"'

    def _info(self, text: str) -> str | None:
        key, value = _split(text)
        self._limits = self._limits.told(key.lower(), value)
        if key != "RULE" or not re.fullmatch(r"[0-9]{1,9}", value) or value == self._managers_rule:
            return None
        self._managers_rule = value
        return (
            f"MESSAGE Caro does not play rule {value}, but its own, the Vietnamese rule: five or "
            "more in a row win, except exactly five with both ends blocked by stones or the edge."
        )

    def _start(self, size: str) -> str:
        # Yixin-Board gives the height and the width.
        side = re.fullmatch(r"([0-9]{1,9})(?:[\s,]+\1)?", size)
        if not (side and int(side[1]) in SIZES):
            raise CommandError(f"the board must be 10, 15 or 20 wide and square, not {size[:20]!a}")
        board = Board(int(side[1]))
        # START is not on the clock, so a trial move builds the engine's tables now.
        finish(choose_move(board.put(board.centre, _OPPONENT), self._level, Random(0), 0))
        return self._new_game(board)

    def _restart(self, _: str) -> str:
        return self._new_game(Board(self._started.size))

    def _new_game(self, board: Board) -> str:
        self._board, self._limits = board, self._limits.restarted()
        return "OK"

    def _begin(self, _: str) -> str:
        if self._started.x or self._started.o:
            raise CommandError("BEGIN needs an empty board")
        return self._move(self._started)

    def _turn(self, text: str) -> str:
        return self._move(_put(self._started, text, _OPPONENT))

    def _set_up(self, _: str) -> str | None:
        stones = self._read_until_done()
        return None if stones is None else self._move(self._board_of(stones))

    def _set_up_and_wait(self, _: str) -> None:
        if (stones := self._read_until_done()) is not None:
            self._board = self._board_of(stones)

    def _block(self, _: str) -> str:
        self._read_until_done()
        return "MESSAGE Caro cannot leave points out of its search."

    def _board_of(self, stones: list[str]) -> Board:
        board = Board(self._started.size)
        sides = _FIELDS_OF_OTHER_RULES if self._managers_rule else _FIELDS
        for line in stones:
            point, _, field = line.rpartition(",")
            if "," not in point or field.strip() not in sides:
                raise CommandError(f"{line[:20]!a} is not a stone such as 7,7,1 or 7,7,2")
            board = _put(board, point, sides[field.strip()])
        return board

    def _read_until_done(self) -> list[str] | None:
        """Every line is read before any is judged, or the rest would be taken for commands."""
        stones: list[str] = []
        for line in self._lines:
            if line.upper() == "DONE":
                return stones
            # One more than fit on a board is enough to be refused.
            if len(stones) <= max(SIZES) ** 2:
                stones.append(line)
        return None

    def _swap2(self, _: str) -> str | None:
        if (stones := self._read_until_done()) is None:
            return None
        start, size = monotonic(), self._started.size
        if len(stones) not in _SWAP2:
            raise CommandError("SWAP2BOARD needs 0, 3 or 5 stones")
        given = Board(size)
        for line in stones:
            given = _put(given, line, _OWN)
        moves = [read_point(line, size) for line in stones]
        added = self._swap2_stones(size, moves, start + self._seconds)
        # If a TURN follows, the opponent moved next, so the last stone here is the brain's. If the
        # opponent takes that side instead, the manager has no move to tell, and must send BOARD.
        self._board = _ending_with_own(size, [*moves, *added])
        self._limits = self._limits.after(monotonic() - start)
        return " ".join(write_point(point, size) for point in added) or "SWAP"

    def _swap2_stones(self, size: int, moves: list[Point], deadline: float) -> tuple[Point, ...]:
        """No stones means taking X. Taking O is said by making O's next move."""

        def act(swap2: Swap2, seconds: float) -> tuple[Point, ...] | Choice:
            return finish(next_act(size, moves, swap2, self._level, self._rng, seconds))

        swap2 = _SWAP2[len(moves)]
        chosen = act(swap2, (deadline - monotonic()) / 3)
        if chosen is Choice.PLACE_TWO:
            chosen = act(swap2.after(chosen, len(moves)), deadline - monotonic())
        if chosen is Choice.TAKE_O:
            board, seconds = Game.new(size, moves).board, max(deadline - monotonic(), 0)
            return (finish(choose_move(board, self._level, self._rng, seconds)),)
        return () if isinstance(chosen, Choice) else chosen

    def _take_back(self, text: str) -> str:
        board = self._started
        point = read_point(text, board.size)
        if board.is_empty(point):
            raise CommandError(f"there is no stone on {write_point(point, board.size)}")
        self._board = replace(board, x=board.x - {point}, o=board.o - {point})
        return "OK"

    def _move(self, board: Board) -> str:
        start = monotonic()
        point = self._choose(board)
        self._board = board.put(point, _OWN)
        self._limits = self._limits.after(monotonic() - start)
        return write_point(point, board.size)

    def _choose(self, board: Board) -> Point:
        # Under the manager's rule a line that wins here may not, and it waits for a move.
        if self._managers_rule:
            board = without_wins(board, self._rng)
            if board.outcome() and not board.is_full:
                return self._rng.choice(board.empty_points())
        return finish(choose_move(board, self._level, self._rng, self._seconds))


def _split(line: str) -> tuple[str, str]:
    word, rest, *_ = (*line.split(maxsplit=1), "", "")
    return word.upper(), rest


def _ending_with_own(size: int, moves: list[Point]) -> Board:
    return Board.set_up(size, moves[::-2], moves[-2::-2], _OWN)


def _put(board: Board, text: str, side: Side) -> Board:
    point = read_point(text, board.size)
    if board.stone(point):
        raise OccupiedError(f"{write_point(point, board.size)} is taken")
    return board.put(point, side)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="pbrain-caro", description="Play Caro through the Gomocup protocol."
    )
    parser.add_argument(
        "--level",
        type=int,
        choices=LEVELS,
        default=max(LEVELS),
        metavar=f"{min(LEVELS)}..{max(LEVELS)}",
        help="the strength (default: %(default)s)",
    )
    level = parser.parse_args().level
    with (
        suppress(BrokenPipeError, KeyboardInterrupt),
        open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as commands,
        open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as answers,
    ):
        for answer in Brain(level, Random(), read_lines(commands)).answers():
            answers.write(f"{answer}\n".encode())
