"""Reads a PostgreSQL URL as hosted databases give them, with options that only libpq knows.

asyncpg sends the server every option that it does not know, and the server refuses these.
"""

import os
import ssl
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

from backend.settings import SetupError

CONNECT_WITHIN = 10
# They tune libpq's own sockets and logs, and promise no safety.
_OF_NO_EFFECT = {
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "sslcompression",
    "sslsni",
    "tcp_user_timeout",
}
_MAY_BE_PLAIN = ("disable", "allow", "prefer")


@dataclass(frozen=True)
class PostgresUrl:
    arguments: dict[str, Any]
    """For `asyncpg.connect` and `asyncpg.create_pool`."""
    warning: str = ""


def read_url(url: str) -> PostgresUrl:
    address, _, query = url.partition("?")
    options = {name: value for name, value in parse_qsl(query) if name not in _OF_NO_EFFECT}
    arguments: dict[str, Any] = {"timeout": _timeout(options.pop("connect_timeout", "0"))}
    if options.pop("gssencmode", "") == "require":
        raise SetupError("CARO_DATABASE_URL: gssencmode=require is not supported; use sslmode")
    mode = options.get("sslmode") or os.environ.get("PGSSLMODE", "prefer")
    root = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    wants_binding = options.pop("channel_binding", "") == "require"
    if root == "system" or (mode == "verify-full" and not root and not _has_own_root()):
        arguments["ssl"], mode = _with_system_roots(options), "verify-full"
    elif wants_binding and mode in _MAY_BE_PLAIN:
        options["sslmode"] = "require"
    arguments["dsn"] = f"{address}?{urlencode(options)}" if options else address
    if wants_binding and mode != "verify-full":
        return PostgresUrl(
            arguments,
            "CARO_DATABASE_URL asks for channel binding, which the driver lacks. The connection "
            "is encrypted; use sslmode=verify-full to be sure who is at its other end",
        )
    return PostgresUrl(arguments)


def _timeout(text: str) -> int:
    if not text.removeprefix("-").isdecimal():
        raise SetupError(f"CARO_DATABASE_URL: connect_timeout must be in seconds, not {text!r}")
    # To libpq, zero or less means for ever.
    return max(int(text), 0) or CONNECT_WITHIN


def _has_own_root() -> bool:
    return os.path.isfile(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111, PTH113


def _with_system_roots(options: dict[str, str]) -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if certificate := options.get("sslcert"):
        context.load_cert_chain(certificate, options.get("sslkey"), options.get("sslpassword", ""))
    return context
