"""The analysis board's search. Only the latest tree is kept, and the next position builds on it."""

from functools import lru_cache, partial

from engine.deepening import Deepening
from engine.review import Progress
from engine.slices import Thought
from engine.thinking import Memory
from web.py.computer.deepen_request import DeepenRequest
from web.py.computer.handlers import handles

_deepening_of = lru_cache(maxsize=1)(partial(Deepening, memory=Memory()))


@handles(DeepenRequest)
def deepen(request: DeepenRequest) -> Thought[Progress]:
    return _deepening_of(request.board).step()
