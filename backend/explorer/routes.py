from litestar import Router, get
from litestar.params import FromQuery

from backend.errors import RefusedError, require
from backend.explorer import positions
from backend.wire.errors import ErrorCode
from backend.wire.explorer import OPENING_MOVES, Explored
from engine.rules import DEFAULT_SIZE, Game, RuleError


@get("/explorer")
async def explore(size: FromQuery[int] = DEFAULT_SIZE, moves: FromQuery[str] = "") -> Explored:
    names = moves.split(",") if moves else []
    require(len(names) < OPENING_MOVES, ErrorCode.MALFORMED)
    try:
        board = Game.new(size, names).board
    except RuleError:
        raise RefusedError(ErrorCode.MALFORMED) from None
    return await positions.explore(board)


router = Router("/api", tags=["explorer"], route_handlers=[explore])
