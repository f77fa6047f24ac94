"""Runs inside the trimmed Pyodide. The test tools may borrow what was trimmed; the app may not."""

import builtins
import encodings
import importlib
import os
import re
import sys
from importlib.machinery import PathFinder
from pathlib import Path
from zipfile import ZipFile

import pyodide

STOCK = Path("/project/.cache/stock")
SPARE = [f"{STOCK}/python_stdlib.zip", "/spare"]
APP = re.compile(
    r"backend\.wire|engine(?!\.matches)|puzzles|web"
    r"|chardet|numpy|msgspec|htpy|markupsafe|qrcodegen"
)
TOOLS = re.compile(r"backend|engine|tests|training|builder|babel|hypothesis|_?pytest|pluggy")
borrowed = set()
plain_import = builtins.__import__


class Lender:
    @staticmethod
    def find_spec(name, _path=None, _target=None):
        places = ["/".join([place, *name.split(".")[:-1]]) for place in SPARE]
        spec = PathFinder.find_spec(name, places)
        if spec:
            borrowed.add(name)
        return spec


def is_for_the_app():
    frame = sys._getframe(2)
    while frame:
        module = frame.f_globals.get("__name__", "")
        if module in borrowed:
            return False
        if APP.match(module) or TOOLS.match(module):
            return bool(APP.match(module))
        frame = frame.f_back
    return False


def guarded_import(name, globals=None, locals=None, fromlist=(), level=0):
    module = plain_import(name, globals, locals, fromlist, level)
    if borrowed & {name, *(f"{name}.{part}" for part in fromlist or ())} and is_for_the_app():
        raise ModuleNotFoundError(f"{name} is trimmed from the site", name=name)
    return module


def main(*arguments):
    (hypothesis,) = Path("/project/.cache/wheels").glob("hypothesis-*.whl")
    ZipFile(hypothesis).extractall()
    numpy = ZipFile(next(STOCK.glob("numpy-*.whl")))
    numpy.extractall("/spare", [name for name in numpy.namelist() if "/tests/" not in name])
    sys.path[:] = [str(Path.cwd()), *filter(None, sys.path), "/project", "/tools"]
    for package in (encodings, importlib, pyodide):
        package.__path__.append(str(Path(package.__name__).resolve()))
    sys.meta_path.append(Lender)
    sys.pycache_prefix = "/project/.cache/wasm-bytecode"
    sys.dont_write_bytecode = False
    builtins.__import__ = guarded_import
    os.chdir("/project")
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    import pytest

    plugins = ["-pno:cacheprovider", "-pno:faulthandler", "--capture=sys"]
    return int(pytest.main([*plugins, *arguments]))
