"""The API's description of itself."""

from importlib.metadata import version
from typing import Any

from litestar import get
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, SecurityScheme

from backend.calls import Call
from backend.wire.errors import ErrorCode

CONFIG = OpenAPIConfig(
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


@get("/api/openapi.json", include_in_schema=False)
async def describe_api(request: Call) -> dict[str, Any]:
    schema = request.app.openapi_schema.to_schema()
    schema["components"]["schemas"]["Problem"] = _PROBLEM
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for path in schema["paths"].values():
        for operation in path.values():
            # Litestar describes errors of its own shape, which this API never sends.
            operation["responses"].pop("400", None)
            operation["responses"]["default"] = {"description": "A refusal", "content": content}
    return schema
