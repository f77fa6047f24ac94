"""The `CARO_` environment variables."""

import ipaddress
import os
import re
import ssl
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

from backend.wire import site

_HOST = r"([a-z0-9.-]+|\[[0-9a-f:]+\])"
_PORT = r"(:[0-9]{1,5})"
_ORIGIN = re.compile(rf"https?://{_HOST}{_PORT}?")
_TURN_URL = re.compile(rf"stuns?:{_HOST}{_PORT}?|turns?:{_HOST}{_PORT}?(\?transport=(udp|tcp))?")
_SITE = re.compile(rf"(https?://{_HOST}{_PORT}?)(/[\w~%-][\w.~%-]*)*/?", re.ASCII | re.IGNORECASE)
_HOST_AND_PORT = re.compile(_HOST + _PORT)
_CONTACT = re.compile(r"mailto:\S+@\S+|https://\S+")


class SetupError(Exception):
    """The server cannot start, and this says why in one line."""


def reason_for(error: Exception) -> str:
    """In a few words, to end a line."""
    if isinstance(error, TimeoutError):
        return "no answer"
    # Its number is OpenSSL's, and not the system's.
    if isinstance(error, ssl.SSLError):
        return f"TLS failed: {getattr(error, 'verify_message', None) or error.reason}"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno) if error.errno > 0 else "unknown host"
    return str(error).partition("\n")[0]


@dataclass(frozen=True)
class ServerSettings:
    data: Path
    database_url: str = field(repr=False)
    redis_url: str = field(repr=False)
    metrics_address: tuple[str, int] | None
    origins: frozenset[str]
    proxies: tuple[str, ...]
    rate_limits: bool
    turn_urls: tuple[str, ...]
    turn_secret: str = field(repr=False)
    push_hosts: frozenset[str]
    push_contact: str
    url: str = ""
    # As JSON. `backend.tournaments.recurring` reads it.
    arenas: str = ""
    # `backend.cluster.rate_limits` reads it.
    limits: str = ""
    site_name: str = site.DEFAULT_NAME
    operator: str = ""
    contact: str = ""

    @classmethod
    def from_environment(cls) -> "ServerSettings":
        data = os.environ.get("CARO_DATA")
        rate_limits = os.environ.get("CARO_RATE_LIMITS") or "on"
        if rate_limits not in ("on", "off"):
            raise SetupError(f"CARO_RATE_LIMITS must be on or off, not {rate_limits!r}")
        turn_urls = tuple(map(_turn_url, _listed("CARO_TURN_URL", "")))
        turn_secret = os.environ.get("CARO_TURN_SECRET", "")
        if not turn_secret and any(url.startswith("turn") for url in turn_urls):
            raise SetupError("CARO_TURN_URL needs CARO_TURN_SECRET")
        push_contact = os.environ.get("CARO_PUSH_CONTACT") or "mailto:caro@example.org"
        if not _CONTACT.fullmatch(push_contact):
            raise SetupError(f"CARO_PUSH_CONTACT: {push_contact!r} is not a mailto: or https: URL")
        database_url = _url("CARO_DATABASE_URL", "postgresql", "postgres")
        redis_url = _url("CARO_REDIS_URL", "redis", "rediss", "unix")
        if redis_url and not database_url:
            raise SetupError("CARO_REDIS_URL needs CARO_DATABASE_URL; SQLite serves one node")
        return cls(
            database_url=database_url,
            redis_url=redis_url,
            metrics_address=_address("CARO_METRICS_ADDRESS"),
            data=Path(data).expanduser() if data else user_data_path("caro", appauthor=False),
            origins=frozenset(map(_origin, _listed("CARO_ORIGINS", ""))),
            proxies=tuple(map(_network, _listed("CARO_PROXIES", "127.0.0.1,::1"))),
            rate_limits=rate_limits == "on",
            limits=os.environ.get("CARO_LIMITS", ""),
            turn_urls=turn_urls,
            turn_secret=turn_secret,
            push_hosts=frozenset(map(_push_host, _listed("CARO_PUSH_HOSTS", ""))),
            push_contact=push_contact,
            url=_public_url(),
            site_name=_checked("CARO_SITE_NAME", site.checked_name),
            operator=_checked("CARO_OPERATOR", site.checked_operator),
            contact=_checked("CARO_CONTACT", site.checked_contact),
            arenas=os.environ.get("CARO_ARENAS", "").strip(),
        )

    @property
    def file(self) -> Path:
        """The SQLite database."""
        return self.data / "caro.sqlite"

    @property
    def identity(self) -> site.SiteIdentity:
        return site.SiteIdentity(self.site_name, self.operator, self.contact)

    def is_own_site(self, url: str) -> bool:
        """Whether this is a plain address on one of the `origins`."""
        found = _SITE.fullmatch(url)
        return found is not None and found[1].lower() in self.origins

    def existing_file(self) -> Path:
        if not os.path.isfile(self.file):  # noqa: PTH113 - Path raises on a locked folder
            raise SetupError(f"there is no data in {self.data}; set CARO_DATA as for `caro serve`")
        return self.file


def _url(name: str, *schemes: str) -> str:
    """The complaint does not quote it, since it may have a password."""
    url = os.environ.get(name, "")
    try:
        parts = urlsplit(url)
        is_sound = url.partition("://")[0] in schemes and parts.port != 0
    except ValueError:
        is_sound = False
    if url and not is_sound:
        raise SetupError(
            f"{name} is not a URL like {schemes[0]}://user:password@host:port/database"
            " (percent-encode any punctuation in the password)"
        )
    return url


def _checked(name: str, check: Callable[[str], str]) -> str:
    try:
        return check(os.environ.get(name, ""))
    except ValueError as error:
        raise SetupError(f"{name}: {error}") from None


def _public_url() -> str:
    url = os.environ.get("CARO_URL", "")
    if url and not _SITE.fullmatch(url):
        raise SetupError(f"CARO_URL: {url!r} is not an address like https://caro.example/play")
    return url and url.removesuffix("/") + "/"


def _address(name: str) -> tuple[str, int] | None:
    if not (text := os.environ.get(name)):
        return None
    found = _HOST_AND_PORT.fullmatch(text.lower())
    if not found or int(found[2][1:]) > 65535:
        raise SetupError(f"{name}: {text!r} is not a host and port like 127.0.0.1:9100")
    return found[1].strip("[]"), int(found[2][1:])


def _listed(name: str, default: str) -> list[str]:
    return os.environ.get(name, default).replace(",", " ").split()


def _origin(text: str) -> str:
    origin = text.lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise SetupError(f"CARO_ORIGINS: {text!r} is not an origin like https://caro.example")
    # A browser leaves the usual port out.
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


def _turn_url(text: str) -> str:
    if not _TURN_URL.fullmatch(text.lower()):
        raise SetupError(f"CARO_TURN_URL: {text!r} is not a URL like turn:turn.example:3478")
    return text.lower()


def _push_host(text: str) -> str:
    if not _HOST_AND_PORT.fullmatch(text.lower()):
        raise SetupError(f"CARO_PUSH_HOSTS: {text!r} is not a host and port like push.example:443")
    return text.lower()


def _network(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text))
    except ValueError:
        raise SetupError(f"CARO_PROXIES: {text!r} is not an address or a network") from None
