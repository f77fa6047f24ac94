"""What the computer does next in a game: a move, a deal, or its step of Swap2."""

import asyncio
from functools import reduce

from engine.openings.swap2 import Choice
from web.py.computer.client import Computer
from web.py.computer.opening_requests import deal_opening, swap2_act
from web.py.play.local_game import LocalGame

# An instant reply is easy to miss, and feels like no opponent at all.
_LEAST_PAUSE = 0.35


async def after_computer(computer: Computer, local_game: LocalGame) -> LocalGame:
    """For a game that `waits_for_computer`."""
    if local_game.waits_for_deal:
        return local_game.dealt(await deal_opening(computer, local_game.game.size))
    after, _ = await asyncio.gather(_act(computer, local_game), asyncio.sleep(_LEAST_PAUSE))
    return after


async def _act(computer: Computer, local_game: LocalGame) -> LocalGame:
    game, level = local_game.game, local_game.level
    assert level
    if not local_game.step:
        return local_game.play(await computer.move(game.board, level))
    act = await swap2_act(computer, game.size, game.moves, local_game.swap2, level)
    if isinstance(act, Choice):
        return local_game.choose(act)
    return reduce(LocalGame.play, act, local_game)
