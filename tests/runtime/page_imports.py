"""Run by `page.mjs`. Prints what the page's bytecode may import, however late, and would lack."""

import _imp
import dis
import encodings
import importlib
import json
import logging
import marshal
import sys
import traceback
import warnings
from collections import defaultdict
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path
from types import CodeType
from zipfile import ZipFile

IMPORT_NAME = dis.opmap["IMPORT_NAME"]


def with_nested(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_nested(constant)


def imports(path, bytecode):
    package = path.rpartition("/")[0].replace("/", ".")
    for code in with_nested(marshal.loads(bytecode[16:])):
        if "invalidate_caches" in code.co_names:
            yield "importlib.metadata"
        if IMPORT_NAME in code.co_code[::2]:
            steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
            for level, names, step in zip(steps, steps[1:], steps[2:], strict=False):
                if step.opcode == IMPORT_NAME:
                    module = resolve_name("." * level.argval + step.argval, package or "importlib")
                    yield module
                    # These are attributes of a module, or else modules of a package.
                    yield from (f"{module}:{name}" for name in names.argval or () if name != "*")


@cache
def is_missing(name):
    module, _, attribute = name.partition(":")
    if module.partition(".")[0] not in {*sys.stdlib_module_names, "pyodide"}:
        return False
    try:
        spec = module in sys.modules or find_spec(module)
        if attribute and spec:
            found = __import__(module, fromlist=[attribute])
            return hasattr(found, "__path__") and not hasattr(found, attribute)
    except ImportError:
        return True
    return not spec and not attribute


def missing(files):
    found = defaultdict(list)
    for path, bytecode in files:
        for name in sorted(set(filter(is_missing, imports(path, bytecode)))):
            found[name.replace(":", ".")].append(path)
    return found


def fail_in_every_way():
    """The interpreter imports for these by itself."""
    for statement in (
        "pritn",
        "json.lods",
        "import jsno",
        "1 +",
        "f'{10**5000}'",
        "'é'.encode('ascii')",
    ):
        try:
            exec(statement)
        except Exception:
            assert traceback.format_exc()
            logging.getLogger("asyncio").exception(statement)
    warnings.warn("shown", stacklevel=1)


fail_in_every_way()
stdlib = ZipFile(next(path for path in sys.path if path.endswith(".zip")))
frozen = [
    (f"{name.replace('.', '/')}.pyc", bytes(16) + marshal.dumps(_imp.get_frozen_object(name)))
    for name in _imp._frozen_module_names()
    if name in sys.modules
]
shipped = [(name, stdlib.read(name)) for name in stdlib.namelist() if name.endswith(".pyc")]
unpacked = {str(file): file.read_bytes() for file in Path().rglob("*.pyc")}
of_decoder = [
    path for path in unpacked if path.startswith(("chardet/", "encodings/", "importlib/"))
]
decoder = [(path, unpacked.pop(path)) for path in of_decoder]
report = {
    "app": missing(unpacked.items()),
    "stdlib": missing(frozen + shipped),
    "codecs": [Path(path).stem for path, _ in shipped + decoder if path.startswith("encodings/")],
}
# As the page does once it has the decoder.
for package in (encodings, importlib):
    package.__path__.append(str(Path(package.__name__).resolve()))
is_missing.cache_clear()
print(json.dumps(report | {"decoder": missing(decoder)}))
