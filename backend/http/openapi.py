"""The API's description of itself."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from typing import Any

from litestar import Litestar, get
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, SecurityScheme
from litestar.types import ControllerRouterHandler

from backend.wire.errors import ErrorCode

_CONFIG = OpenAPIConfig(
    title="Caro",
    version=version("caro"),
    components=Components(security_schemes={"token": SecurityScheme(type="http", scheme="bearer")}),
    security=[{"token": []}, {}],
)

_PROBLEM = {
    "type": "object",
    "properties": {"error": {"type": "string", "enum": [code.value for code in ErrorCode]}},
    "required": ["error"],
}


def schema_route(api: Sequence[ControllerRouterHandler]) -> HTTPRouteHandler:
    schema = cache(lambda: _describe(api))

    @get("/api/openapi.json")
    async def describe() -> dict[str, Any]:
        return schema()

    return describe


def _describe(api: Sequence[ControllerRouterHandler]) -> dict[str, Any]:
    # An application that is never served, since one with a schema gains HTML pages for it.
    schema = Litestar(api, openapi_config=_CONFIG, logging_config=None).openapi_schema.to_schema()
    schema["components"]["schemas"]["Problem"] = _PROBLEM
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for path in schema["paths"].values():
        for operation in path.values():
            # Litestar describes errors of its own shape, which this API never sends.
            operation["responses"].pop("400", None)
            operation["responses"]["default"] = {"description": "A refusal", "content": content}
            # It also calls every body required, though one that may be null may be left out.
            if body := operation.get("requestBody"):
                kinds = body["content"]["application/json"]["schema"].get("oneOf", [])
                body["required"] = {"type": "null"} not in kinds
    return schema
