"""The analysis board's search. Only the latest position's tree is kept."""

from functools import lru_cache

from engine.deepening import Deepening
from engine.review import Progress
from engine.slices import Thought
from web.py.computer.deepen_request import DeepenRequest
from web.py.computer.handlers import handles

_deepening_of = lru_cache(maxsize=1)(Deepening)


@handles(DeepenRequest)
def deepen(request: DeepenRequest) -> Thought[Progress]:
    return _deepening_of(request.board).step()
