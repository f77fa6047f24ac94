"""The page has fewer standard modules than the engine, and must never miss one."""

import codecs
import json
import re
import subprocess
from pathlib import Path

import pytest
from chardet.registry import REGISTRY

from builder.site import DIST

pytestmark = pytest.mark.slow

# What the standard library itself may import and the page lacks, by the reason that it is safe.
HARMLESS = {
    "for other systems, or not in Pyodide at all": """
        _hashlib _interpreters _pydecimal _uuid _winapi asyncio.windows_events grp msvcrt nt pwd
        encodings._win_cp_codecs platform pyodide._nodesock_transport winreg""",
    "for a module that is run as a program": "argparse doctest getopt py_compile statistics",
    "optional, or a stand-by for a compiled module": """
        _py_abc _pydatetime _threading_local bz2 compression lzma ssl tracemalloc""",
    "for the interactive prompt": """
        _pyrepl.main _pyrepl.main.CAN_USE_PYREPL _pyrepl.readline _pyrepl.unix_console
        _pyrepl.windows_console pydoc readline rlcompleter""",
    "for `invalidate_caches` and `importlib.resources`, which the app's own test would catch": """
        importlib.metadata importlib.readers""",
    "for threads and processes": """
        concurrent.futures.interpreter concurrent.futures.process concurrent.futures.thread""",
    "for unparsing, pickling, file URLs, installing, and typos in source code": """
        _ast_unparse pickle urllib.error urllib.request tarfile difflib""",
}


@pytest.fixture(scope="module")
def lacking():
    index = (DIST / "index.html").read_text("utf-8")
    release = json.loads(re.search(r'id="release"[^>]*>(.*?)</script', index)[1])
    archives = {
        *release["page"],
        *(path for paths in release["screens"].values() for path in paths),
    }
    here = Path(__file__).parent
    stdlib = DIST / release["runtime"] / "python_stdlib.zip.wasm"
    command = ["node", here / "page.mjs", here / "page_imports.py", stdlib]
    done = subprocess.run(
        [*command, *(DIST / path for path in archives)], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return json.loads(done.stdout)


def test_no_screen_imports_a_module_that_the_page_lacks(lacking):
    # For `Markup.unescape`, `__version__` and TOML, which the page does not use.
    assert lacking["app"] == {
        "html": ["markupsafe/__init__.pyc"],
        "importlib.metadata": ["markupsafe/__init__.pyc"],
        "tomllib": ["msgspec/toml.pyc"],
    }


def test_the_standard_library_lacks_only_what_is_known_to_be_harmless(lacking):
    assert set(lacking["stdlib"]) == set(" ".join(HARMLESS.values()).split())


def test_the_decoder_needs_nothing_that_neither_it_nor_the_page_has(lacking):
    assert lacking["decoder"] == {}


def test_the_decoder_has_every_codec_that_it_may_try(lacking):
    # It looks for a declaration in EBCDIC under a name that is not in its registry.
    named = [*REGISTRY, "cp037"]
    needed = {codecs.lookup(name).incrementaldecoder.__module__.split(".")[1] for name in named}
    assert {"big5hkscs", "cp1258", "koi8_u", "utf_32"} <= needed <= set(lacking["codecs"])
