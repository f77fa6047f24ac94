"""Puts the static site together. Run as a module, it writes `dist/` unless that is current.

Every folder of the site is named after its content, so it can be cached for ever. The files at
the top keep their names. All addresses are relative, so the site works under any path.
"""

import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from builder.archives import compile_archives, read_files, write_archive
from builder.catalogues import compile_catalogue
from builder.compression import precompress
from builder.page import index_page
from builder.runtime import FONTS, build_runtime, font_faces
from builder.steps import CACHE, NODE_MODULES, ROOT, BuildError, digest, files_in, is_stamped, run
from puzzles.collection import SHIPPED
from web.py.language import LANGUAGES

DIST = ROOT / "dist"
_WEB = ROOT / "web"
_SOURCES = (
    "backend/wire",
    "builder",
    "engine",
    "locales",
    "puzzles",
    "web",
    "package-lock.json",
    "pyproject.toml",
)
_NOT_FOR_BROWSERS = {"gomocup", "matches", "mining"}
# The other sheets build on these, and follow in the order of their names.
_FIRST_STYLES = ("theme", "shell", "board", "screens")


def build_site(target: Path, api: str | None = None) -> None:
    runtime = build_runtime()
    with TemporaryDirectory(dir=CACHE) as temporary:
        site = Path(temporary, "site")
        site.mkdir()
        app = _add_folder(site, "app", lambda folder: _write_app(folder, runtime.name))
        data = _add_folder(site, "data", _write_data)
        puzzles = _add_folder(site, "puzzles", _write_puzzles)
        icons = _add_folder(site, "icons", _write_icons)
        manifest = (_WEB / "manifest.webmanifest").read_text("utf-8").replace("{icons}", icons.name)
        (site / "manifest.webmanifest").write_text(manifest, "utf-8")
        (site / "server.json").write_text(json.dumps({"api": api}))
        (site / "licences.txt").write_text(_licences(), "utf-8")
        precompress(site)

        runtime = shutil.copytree(runtime, site / runtime.name)
        release = _release(site, runtime=runtime, app=app, data=data) | {"puzzles": puzzles.name}
        page = index_page(release, css=f"{app.name}/caro.css", icons=icons.name, api=api)
        (site / "index.html").write_text(page, "utf-8", newline="\n")
        (site / "sw.js").write_text(_service_worker(site), "utf-8")
        precompress(site / "index.html", site / "sw.js")

        shutil.rmtree(target, ignore_errors=True)
        shutil.move(site, target)


def _add_folder(site: Path, kind: str, write: Callable[[Path], None]) -> Path:
    folder = site / kind
    folder.mkdir()
    write(folder)
    return folder.rename(site / f"{kind}-{digest(files_in(folder))}")


def _browser_files(*folders: str) -> list[Path]:
    files = files_in(*(ROOT / folder for folder in folders))
    return [file for file in files if not _NOT_FOR_BROWSERS & set(file.relative_to(ROOT).parts)]


def _write_app(folder: Path, runtime: str) -> None:
    sources = _browser_files("engine", "puzzles", "backend/__init__.py", "backend/wire", "web")
    modules = [file for file in sources if file.suffix == ".py"]
    compile_archives(write_archive(folder / "app.zip", read_files(ROOT, modules)))
    shutil.copy(_WEB / "py/worker.py", folder)
    first = [_WEB / "css" / f"{name}.css" for name in _FIRST_STYLES]
    sheets = [file.read_text("utf-8") for file in dict.fromkeys(first + files_in(_WEB / "css"))]
    (folder / "caro.css").write_text("\n".join([font_faces(f"../{runtime}"), *sheets]), "utf-8")
    for code in LANGUAGES:
        (folder / f"{code}.mo").write_bytes(compile_catalogue(code))


def _write_data(folder: Path) -> None:
    files = [file for file in _browser_files("engine") if file.suffix != ".py"]
    write_archive(folder / "engine.zip", read_files(ROOT, files))


def _write_puzzles(folder: Path) -> None:
    shutil.copy(SHIPPED, folder / "puzzles.json")


def _write_icons(folder: Path) -> None:
    run("node", ROOT / "builder/icons.mjs", _WEB / "icon.svg", folder, "192", "512")


def _release(site: Path, *, runtime: Path, app: Path, data: Path) -> dict[str, object]:
    """What the start-up script loads. It is told the sizes, so that its progress is real."""

    def sizes(*files: Path) -> dict[str, int]:
        return {file.relative_to(site).as_posix(): file.stat().st_size for file in files}

    for_page = [f for f in files_in(runtime) if f.suffix not in (".br", ".whl", ".woff2")]
    (numpy,) = runtime.glob("numpy-*.whl")
    return {
        "runtime": runtime.name,
        "app": app.name,
        "data": data.name,
        "numpy": numpy.name,
        "languages": list(LANGUAGES),
        "pageFiles": sizes(*for_page, app / "app.zip"),
        "engineFiles": sizes(*runtime.glob("*.whl"), data / "engine.zip"),
    }


def _service_worker(site: Path) -> str:
    files = [file for file in files_in(site) if file.suffix != ".br"]
    release = {"version": digest(files), "files": [f.relative_to(site).as_posix() for f in files]}
    return f"const RELEASE = {json.dumps(release)};\n{(_WEB / 'js/sw.js').read_text('utf-8')}"


def _licences() -> str:
    fonts = [f"@fontsource-variable/{family}" for family in FONTS]
    texts = [
        f"{name}\n\n{(NODE_MODULES / name / 'LICENSE').read_text('utf-8')}"
        for name in ("@pyscript/core", "idiomorph", "lucide-static", *fonts)
    ]
    preface = (
        "Pyodide is under the Mozilla Public License 2.0, and its source is at\n"
        "https://github.com/pyodide/pyodide. It holds CPython, under the PSF License.\n"
        "Each Python library's licence is inside the archive that carries it.\n"
    )
    return f"\n{'-' * 80}\n".join([preface, *texts])


def main(api: str | None = None) -> None:
    fingerprint = digest(files_in(*(ROOT / name for name in _SOURCES)), str(api))
    stamp = CACHE / "site.stamp"
    if not (is_stamped(stamp, fingerprint) and (DIST / "sw.js").exists()):
        print("Building the site", flush=True)
        build_site(DIST, api)
        stamp.write_text(fingerprint)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except BuildError as error:
        sys.exit(str(error))
