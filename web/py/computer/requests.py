"""What the page can ask the engine's worker. Requests and answers travel as JSON."""

from typing import TypeAlias

from msgspec import Struct

from engine.rules import Board


class MoveRequest(Struct, tag=True):
    board: Board
    level: int


class HintRequest(Struct, tag=True):
    board: Board


class AssessRequest(Struct, tag=True):
    board: Board
    deep: bool


class BenchRequest(Struct, tag=True):
    """Sent by `caro bench`."""


Request: TypeAlias = MoveRequest | HintRequest | AssessRequest | BenchRequest
