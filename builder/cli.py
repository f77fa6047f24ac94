"""The commands of `build.py`."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from builder import setup
from builder.floors import install_floors
from builder.setup import in_venv
from builder.steps import NODE_MODULES, ROOT, BuildError, run


def main() -> int:
    parser = argparse.ArgumentParser(prog="python build.py")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="set up, build, and serve the app on this machine")
    demo = commands.add_parser("demo", help="serve a temporary site full of people and games")
    for command in (serve, demo):
        command.add_argument(
            "--port", type=_port, default=8000, help="default: %(default)s; 0 takes a free one"
        )
    test = commands.add_parser("test", help="set up, build, and run the linters and every test")
    test.add_argument(
        "--quick",
        action="store_true",
        help="leave out the browser, PostgreSQL and other slow tests",
    )
    site = commands.add_parser("site", help="set up, and write the static site to dist/")
    site.add_argument("--api", type=_address, metavar="URL", help="a server on another origin")
    site.add_argument(
        "--url", type=_address, help="where the site will be, for the sitemap and link previews"
    )
    site.add_argument("--site-name", default="", metavar="NAME", help="default: Caro")
    site.add_argument("--operator", default="", metavar="NAME", help="who runs the site")
    site.add_argument("--contact", default="", help="their email address, or an https: URL")
    commands.add_parser("messages", help="bring the catalogues up to date with the source")
    args = parser.parse_args()
    try:
        setup.install_node_packages()
        match args.command:
            case "serve":
                _build_site()
                return _serve(str(in_venv("caro")), "serve", "--port", str(args.port))
            case "demo":
                setup.install_python_packages("site", "test")
                _build_site()
                os.chdir(ROOT)
                return _serve(str(in_venv("python")), "-m", "tests.lived_in", str(args.port))
            case "site":
                _build_site(args.api, args.url, args.site_name, args.operator, args.contact)
                print("The site is in dist/")
            case "test":
                _test(quick=args.quick)
            case "messages":
                setup.install_python_packages("site")
                run(in_venv("python"), "-m", "builder.catalogues")
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _address(text: str) -> str:
    parts = urlsplit(text)
    is_plain = parts.hostname and not set(text) & set(" ;,'\"<>?#")
    if parts.scheme not in ("http", "https") or not is_plain:
        raise argparse.ArgumentTypeError(f"{text!r} is not an address like https://caro.example")
    return text.rstrip("/")


def _build_site(api: str | None = None, url: str | None = None, *identity: str) -> None:
    setup.install_python_packages("site")
    run(in_venv("python"), "-m", "builder.site", api or "", url or "", *identity)


def _serve(*command: str) -> int:
    if os.name == "posix":
        # The server takes this process's place, so that stopping one stops the other.
        os.execv(command[0], command)
    return subprocess.call(command)


def _test(*, quick: bool) -> None:
    # On a new machine each of these is long, and keeps one core busy at most.
    with ThreadPoolExecutor() as pool:
        steps = [pool.submit(setup.install_test_programs)]
        setup.install_python_packages("site", "test")
        steps += [pool.submit(step) for step in (_prepare_libraries, _lint, _build_site)]
    for step in steps:
        step.result()
    # Tests often wait for a server or a page, so it takes three processes to fill two cores.
    # The slow browser tests stand together, and would otherwise all fall to one process.
    run(in_venv("pytest"), "--numprocesses=3", "--dist=worksteal", *["--quick"] * quick)


def _prepare_libraries() -> None:
    setup.download_wasm_test_tools()
    install_floors()
    # The tests start hundreds of servers, and the environment may forbid them to cache bytecode.
    run(in_venv("python"), "-m", "compileall", "-q", "backend", "engine", "puzzles")


def _lint() -> None:
    run(in_venv("ruff"), "check")
    run(in_venv("ruff"), "format", "--check")
    biome = NODE_MODULES / "@biomejs/biome/bin/biome"
    run("node", biome, "ci", "--error-on-warnings", "--colors=off")
    run(in_venv("mypy"))
    run(in_venv("lint-imports"))
