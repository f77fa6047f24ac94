"""Asks for the next step of a position's analysis. The answer is a `Progress`."""

from engine.rules import Board
from web.py.computer.requests import Request


class DeepenRequest(Request):
    board: Board
