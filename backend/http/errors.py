"""Every failure of a request, answered in the API's one shape."""

import logging
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException

from backend.errors import RefusedError
from backend.wire.errors import ErrorCode, Problem

_CODES = {404: ErrorCode.NOT_FOUND, 405: ErrorCode.METHOD_NOT_ALLOWED, 413: ErrorCode.TOO_LARGE}
_log = logging.getLogger(__name__)


def answer_error(_: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    if isinstance(error, RefusedError):
        refusal = error
    elif isinstance(error, HTTPException) and error.status_code < 500:
        refusal = RefusedError(_CODES.get(error.status_code, ErrorCode.MALFORMED))
    else:
        _log.error("A request failed", exc_info=error)
        refusal = RefusedError(ErrorCode.UNAVAILABLE)
    headers = {"Retry-After": str(refusal.retry_after)} if refusal.retry_after else None
    return Response(Problem(refusal.code), status_code=refusal.status, headers=headers)
