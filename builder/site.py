"""Puts the static site together. Run as a module, it writes `dist/` unless that is current.

The pages and the files at the top keep their names. Every other path holds a hash of its content,
so it can be cached for ever. All links are relative, so the site works under any path.
"""

import hashlib
import json
import shutil
import sys
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from backend.http.crawlers import with_full_addresses
from backend.http.headers import EVERYWHERE, FOR_EVER, REVALIDATE, SITE
from backend.sharing.branding import branded_page
from backend.wire.catalogues import SUFFIX
from backend.wire.site import SiteIdentity, checked_contact, checked_name, checked_operator
from builder.bundles import ENGINE, write_bundles
from builder.catalogues import compile_catalogue, write_catalogue
from builder.compression import COPIES, originals, precompress
from builder.decoder import write_decoder
from builder.first_screens import write_first_screens
from builder.fonts import font_faces, font_files
from builder.licences import licences
from builder.manifest import manifest
from builder.page import index_page
from builder.pages.writing import write_assets, write_pages
from builder.release import VERSION_TO_COME, release_of, write_engine_data
from builder.runtime import build_runtime
from builder.steps import CACHE, ROOT, BuildError, digest, files_in, is_stamped, run
from builder.styles import compact
from puzzles.collection import encode, shipped
from web.py.analysis.decoder import DECODER
from web.py.i18n.language import LANGUAGES, SOURCE_LANGUAGE

DIST = ROOT / "dist"
_WEB = ROOT / "web"
_UNNAMED = SiteIdentity()
_SOURCES = (
    "backend/http/crawlers.py",
    "backend/http/headers.py",
    "backend/sharing",
    "backend/wire",
    "builder",
    "engine",
    "locales",
    "puzzles",
    "web",
    "package-lock.json",
    "pyproject.toml",
)
# The other sheets build on these, and follow in the order of their names.
_FIRST_STYLES = ("theme", "shell", "board", "screens")
_MORE_PUZZLES = "more-puzzles.json"


def build_site(
    target: Path, api: str | None = None, url: str | None = None, identity: SiteIdentity = _UNNAMED
) -> None:
    """`api` is a server on another origin, and `url` is where the site itself will be."""
    address = f"{url}/" if url else None
    runtime = build_runtime()
    with TemporaryDirectory(dir=CACHE) as temporary:
        site = Path(temporary, "site")
        (site / "code").mkdir(parents=True)
        bundles = write_bundles(site / "code")
        fonts = _add_folder(site, "fonts", _write_fonts)
        app = _add_folder(site, "app", lambda folder: _write_app(folder, fonts.name))
        bundles[ENGINE] += files_in(_add_folder(site, "data", write_engine_data))
        bundles[DECODER] = files_in(_add_folder(site, "decoder", write_decoder))
        puzzles = _add_folder(site, "puzzles", _write_puzzles)
        first = _add_folder(site, "first", write_first_screens)
        icons = _add_folder(site, "icons", _write_icons)
        (site / "manifest.webmanifest").write_text(manifest(icons.name, identity.name), "utf-8")
        (site / "server.json").write_text(json.dumps({"api": api}))
        precompress(site)

        runtime = shutil.copytree(runtime, site / runtime.name)
        release = release_of(site, runtime, bundles) | {
            "app": app.name,
            "puzzles": puzzles.name,
            "first": first.name,
        }
        page = index_page(release, css=f"{app.name}/caro.css", icons=icons.name, api=api)
        page = branded_page(page, identity)
        page = with_full_addresses(page, address) if address else page
        worker = (_WEB / "js/sw.js").read_text("utf-8")
        version = digest(originals(site), page + worker)
        page = page.replace(VERSION_TO_COME, version)
        (site / "index.html").write_text(page, "utf-8", newline="\n")
        (site / "sw.js").write_text(f"const RELEASE = {_list(site, version)};\n{worker}", "utf-8")
        precompress(site / "index.html", site / "sw.js")
        # Last, so that they are no part of the release that the service worker keeps.
        assets = _add_folder(
            site, "pages", lambda folder: write_assets(folder, fonts.name, identity.name)
        )
        (site / "licences.txt").write_text(licences(runtime), "utf-8")
        precompress(assets, site / "licences.txt")
        write_pages(site, assets.name, address, identity)
        (site / "_headers").write_text(_headers(site))

        shutil.rmtree(target, ignore_errors=True)
        shutil.move(site, target)


def _add_folder(site: Path, kind: str, write: Callable[[Path], None]) -> Path:
    folder = site / kind
    folder.mkdir()
    write(folder)
    return folder.rename(site / f"{kind}-{digest(files_in(folder))}")


def _write_fonts(folder: Path) -> None:
    for file in font_files():
        shutil.copy(file, folder)


def _write_app(folder: Path, fonts: str) -> None:
    shutil.copy(_WEB / "py/worker.py", folder)
    shutil.copy(_WEB / "avatars.svg", folder)
    shutil.copy(_WEB / "opening-book.txt", folder)
    first = [_WEB / "css" / f"{name}.css" for name in _FIRST_STYLES]
    sheets = [file.read_text("utf-8") for file in dict.fromkeys(first + files_in(_WEB / "css"))]
    styles = "\n".join([font_faces(f"../{fonts}"), *map(compact, sheets)])
    (folder / "caro.css").write_text(styles, "utf-8")
    for code in LANGUAGES:
        write_catalogue(folder, code, compile_catalogue(code))


def _write_puzzles(folder: Path) -> None:
    for name, part in zip(("puzzles.json", _MORE_PUZZLES), shipped().parts(), strict=True):
        (folder / name).write_bytes(encode(part))


def _write_icons(folder: Path) -> None:
    run("node", ROOT / "builder/icons.mjs", _WEB / "icon.svg", folder, "192", "512")


def _list(site: Path, version: str) -> str:
    """What the service worker keeps: a language, font, decoder or later puzzles only once used."""
    files: dict[str, str] = {}
    optional: dict[str, str] = {}
    for file in originals(site):
        is_optional = (
            file.parent.name.startswith(("first-", "decoder-"))
            or file.name == _MORE_PUZZLES
            or file.suffix == ".woff2"
            or (file.name.endswith(SUFFIX) and file.name != SOURCE_LANGUAGE + SUFFIX)
        )
        sha256 = b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()
        (optional if is_optional else files)[file.relative_to(site).as_posix()] = f"sha256-{sha256}"
    return json.dumps({"version": version, "files": files, "optional": optional})


def _headers(site: Path) -> str:
    """In the format that Netlify and Cloudflare Pages read."""
    rules = {"/*": EVERYWHERE | SITE, "/": {"Cache-Control": REVALIDATE}}
    for entry in sorted(site.iterdir()):
        if entry.is_dir():
            lifetime = REVALIDATE if entry.name in LANGUAGES else FOR_EVER
            rules[f"/{entry.name}/*"] = {"Cache-Control": lifetime}
        elif entry.suffix not in COPIES:
            rules[f"/{entry.name}"] = {"Cache-Control": REVALIDATE}
    return "".join(
        f"{path}\n" + "".join(f"  {name}: {value}\n" for name, value in headers.items())
        for path, headers in rules.items()
    )


def main(
    api: str = "", url: str = "", name: str = "", operator: str = "", contact: str = ""
) -> None:
    try:
        identity = SiteIdentity(
            checked_name(name), checked_operator(operator), checked_contact(contact)
        )
    except ValueError as error:
        raise BuildError(str(error)) from None
    fingerprint = digest(files_in(*(ROOT / name for name in _SOURCES)), f"{api} {url} {identity}")
    stamp = CACHE / "site.stamp"
    if not (is_stamped(stamp, fingerprint) and (DIST / "sw.js").exists()):
        print("Building the site", flush=True)
        build_site(DIST, api or None, url or None, identity)
        stamp.write_text(fingerprint)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except BuildError as error:
        sys.exit(str(error))
