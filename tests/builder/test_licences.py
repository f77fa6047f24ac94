import json
import re
from zipfile import ZipFile

from builder.site import DIST
from builder.steps import NODE_MODULES, ROOT


def test_every_library_that_the_browser_gets_has_its_licence():
    parts = (DIST / "licences.txt").read_text("utf-8").split(f"\n{'-' * 80}\n")
    titles = " ".join(part.partition("\n")[0] for part in parts).lower()
    names = {"cpython", "cldr", *json.loads((ROOT / "package.json").read_bytes())["dependencies"]}
    names.remove("@resvg/resvg-wasm")
    (bundle,) = (NODE_MODULES / "@pyscript/core/dist").glob("core-*.js.map")
    for source in json.loads(bundle.read_bytes())["sources"]:
        names.update(re.findall(r"node_modules/((?:@[\w-]+/)?[\w-]+)", source))
    for file in (*DIST.glob("runtime-*/*.whl.wasm"), *DIST.glob("runtime-*/libraries.zip.wasm")):
        with ZipFile(file) as archive:
            names.update(re.match(r"\w+", entry)[0] for entry in archive.namelist())
    assert {"polyscript", "numpy", "qrcodegen"} <= names
    assert {name for name in names if name not in titles} == set()
