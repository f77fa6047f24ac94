"""Run inside Pyodide by `bytecode.mjs`. Shipping bytecode cuts start-up to about a third."""

import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile, ZipInfo

# An unchecked, hash-based header: there is no source beside it to compare with.
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_archive(source: str, target: str) -> None:
    with ZipFile(source) as before, ZipFile(target, "w") as after:
        for name in before.namelist():
            data = before.read(name)
            if name.endswith(".py"):
                # Pyodide reads its own docstrings as it starts.
                optimize = 0 if name.startswith(("pyodide/", "_pyodide/")) else 2
                code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
                name, data = f"{name}c", _HEADER + marshal.dumps(code)
            after.writestr(ZipInfo(name), data)
