"""`caro serve`: the site and the API."""

import argparse
import os
import socket

import uvicorn

from backend.app import create_app
from backend.commands import CommandError
from backend.static import find_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument(
        "--port", type=int, default=8000, help="default: %(default)s; 0 takes a free one"
    )


def run(args: argparse.Namespace) -> int:
    site = find_site()
    if not site:
        raise CommandError("the site is not built; run `python build.py site` first")
    server = uvicorn.Server(uvicorn.Config(create_app(site), log_level="warning"))
    with _listen(args.host, args.port) as listener:
        host = f"[{args.host}]" if ":" in args.host else args.host
        print(f"Caro is at http://{host}:{listener.getsockname()[1]}/", flush=True)
        server.run([listener])
    return 0


def _listen(host: str, port: int) -> socket.socket:
    """Opened here, so that the address printed already takes connections."""
    if not 0 <= port <= 65535:
        raise CommandError(f"the port must be from 0 to 65535, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise CommandError(f"cannot listen on {host} port {port}: {reason}") from None
