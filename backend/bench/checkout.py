"""The sites that ours is compared with. Only a checkout that has been built can make them."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

_ROOT = Path(__file__).parents[2]
_STOCK = _ROOT / ".cache/stock"
_BARE_PAGE = """<!doctype html><script type="module">
import {{ loadPyodide }} from "./stock/pyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL("stock/{numpy}", location).href);
pyodide.runPython("import numpy");
document.documentElement.dataset.ready = "";
</script>"""
_ALONE_PAGE = """<!doctype html><script type="module">
import {{ loadPyodide }} from "./stock/pyodide.mjs";
await loadPyodide({{ stdLibURL: "stock/{stdlib}" }});
document.documentElement.dataset.started = "";
</script>"""
_BUILD = "import sys, pathlib, builder.site as site; site.build_site(pathlib.Path(sys.argv[1]))"


def is_checkout() -> bool:
    return _STOCK.is_dir()


def write_bare_site(target: Path) -> None:
    """A page that only loads stock Pyodide and imports stock NumPy."""
    (numpy,) = shutil.copytree(_STOCK, target / "stock").glob("numpy-*.whl")
    (target / "index.html").write_text(_BARE_PAGE.format(numpy=numpy.name))


def write_pyodide_alone(target: Path, site: Path) -> dict[str, str]:
    """Adds pages to a bare site that only start Pyodide. Gives each one's description and name."""
    (trimmed,) = site.glob("runtime-*/python_stdlib.zip.wasm")
    shutil.copy(trimmed, target / "stock")
    (target / "stock.html").write_text(_ALONE_PAGE.format(stdlib="python_stdlib.zip"))
    (target / "trimmed.html").write_text(_ALONE_PAGE.format(stdlib=trimmed.name))
    return {"stock Pyodide alone": "stock.html", "with the site's standard library": "trimmed.html"}


def write_next_release(target: Path, changes: dict[str, str]) -> None:
    """The site, after each of these modules has gained a statement."""
    with TemporaryDirectory() as temporary:
        copy = Path(temporary)
        for folder in ("backend", "builder", "engine", "locales", "puzzles", "web"):
            shutil.copytree(_ROOT / folder, copy / folder)
        shutil.copy(_ROOT / "package-lock.json", copy)
        for downloads in (".cache", "node_modules"):
            (copy / downloads).symlink_to(_ROOT / downloads)
        for module, statement in changes.items():
            with (copy / module).open("a") as file:
                file.write(f"{statement}\n")
        subprocess.run([sys.executable, "-c", _BUILD, target], cwd=copy, check=True)
