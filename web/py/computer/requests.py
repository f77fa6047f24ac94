"""What the page can ask the engine's worker. Requests and answers travel as JSON."""

from typing import TypeAlias

from msgspec import Struct

from engine.rules import Board, Point


class MoveRequest(Struct, tag=True):
    board: Board
    level: int


class HintRequest(Struct, tag=True):
    board: Board


class AssessRequest(Struct, tag=True):
    board: Board
    deep: bool


class JudgeRequest(Struct, tag=True):
    board: Board
    move: Point
    length: int
    listed: bool


class SolveRequest(Struct, tag=True):
    board: Board
    length: int
    first: Point | None


class SurveyRequest(Struct, tag=True):
    board: Board
    whole: bool


class BenchRequest(Struct, tag=True):
    """Sent by `caro bench`."""


Request: TypeAlias = (
    MoveRequest
    | HintRequest
    | AssessRequest
    | JudgeRequest
    | SolveRequest
    | SurveyRequest
    | BenchRequest
)
