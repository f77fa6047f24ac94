"""Balanced openings and Swap2."""

from random import Random

from engine.openings.balanced import Moves, deal
from engine.openings.swap2 import Choice
from engine.openings.swap2_player import next_act
from engine.slices import Thought
from web.py.computer.handlers import handles
from web.py.computer.opening_requests import DealRequest, Swap2Request


@handles(DealRequest)
def opening(request: DealRequest) -> Thought[Moves]:
    yield
    return deal(request.size, Random())


@handles(Swap2Request)
def act(request: Swap2Request) -> Thought[Moves | Choice]:
    return next_act(request.size, request.moves, request.swap2, request.level, Random())
