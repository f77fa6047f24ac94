"""Refusals: of a request, with a named error, and of a command."""

from http import HTTPStatus

from backend.wire.errors import ErrorCode

# Any other code is a bad request.
_STATUSES = {
    HTTPStatus.UNAUTHORIZED: {ErrorCode.SIGN_IN_NEEDED, ErrorCode.WRONG_CREDENTIALS},
    HTTPStatus.FORBIDDEN: {
        ErrorCode.ACCOUNT_NEEDED,
        ErrorCode.MODERATOR_NEEDED,
        ErrorCode.BANNED,
        ErrorCode.MUTED,
        ErrorCode.BLOCKED,
        ErrorCode.NOT_INVITED,
        ErrorCode.NO_SPECTATORS,
        ErrorCode.REMOVED,
        ErrorCode.NOT_A_PLAYER,
        ErrorCode.NOT_THE_HOST,
        ErrorCode.NOT_ADMITTED,
        ErrorCode.ORIGIN_NOT_ALLOWED,
        ErrorCode.CHAT_OFF,
        ErrorCode.NO_CHALLENGES,
        ErrorCode.NO_STRANGERS,
        ErrorCode.NOT_THE_ORGANISER,
        ErrorCode.REMOVED_FROM_TOURNAMENT,
    },
    HTTPStatus.NOT_FOUND: {
        ErrorCode.NOT_FOUND,
        ErrorCode.NO_SUCH_USER,
        ErrorCode.NO_SUCH_ROOM,
        ErrorCode.NO_SUCH_GAME,
        ErrorCode.NO_SUCH_PUZZLE,
        ErrorCode.NO_SUCH_SEEK,
        ErrorCode.NO_SUCH_TOURNAMENT,
    },
    HTTPStatus.METHOD_NOT_ALLOWED: {ErrorCode.METHOD_NOT_ALLOWED},
    HTTPStatus.CONFLICT: {
        ErrorCode.NAME_TAKEN,
        ErrorCode.NAME_RESERVED,
        ErrorCode.NAME_TOO_SIMILAR,
        ErrorCode.ROOM_FULL,
        ErrorCode.ROOM_CLOSED,
        ErrorCode.NOT_ALLOWED,
        ErrorCode.NOT_STARTED,
        ErrorCode.GAME_OVER,
        ErrorCode.WRONG_TURN,
        ErrorCode.WRONG_PLY,
        ErrorCode.POINT_TAKEN,
        ErrorCode.NOT_IN_CALL,
        ErrorCode.CALL_FULL,
        ErrorCode.NO_VACATION_LEFT,
        ErrorCode.ALREADY_SHIPPED,
        ErrorCode.ALREADY_PUBLISHED,
        ErrorCode.CHOICE_NEEDED,
        ErrorCode.FOLLOWING_FULL,
        ErrorCode.TOURNAMENT_FULL,
        ErrorCode.TOURNAMENT_OVER,
        ErrorCode.TOO_FEW_PLAYERS,
        ErrorCode.ROUND_NOT_OVER,
    },
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: {ErrorCode.TOO_LARGE},
    HTTPStatus.TOO_MANY_REQUESTS: {ErrorCode.RATE_LIMITED, ErrorCode.SOLVER_BUSY},
    HTTPStatus.SERVICE_UNAVAILABLE: {ErrorCode.UNAVAILABLE},
}


class CommandError(Exception):
    """Bad input. `caro` prints the message and exits with 2."""


class RefusedError(Exception):
    def __init__(self, code: ErrorCode, retry_after: int | None = None) -> None:
        super().__init__(code.value)
        self.code = code
        self.retry_after = retry_after

    @property
    def status(self) -> HTTPStatus:
        found = (status for status, codes in _STATUSES.items() if self.code in codes)
        return next(found, HTTPStatus.BAD_REQUEST)


def require(condition: object, otherwise: ErrorCode) -> None:
    if not condition:
        raise RefusedError(otherwise)
