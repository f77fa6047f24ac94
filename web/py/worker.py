"""The script of the engine's worker. PyScript lets the page call what `__export__` names."""

import gc
from typing import Any

import pyodide_js

_desk: Any = None


async def start(numpy_wheel: str) -> None:
    global _desk
    # Nearly all that is made here lasts, so collecting it would only slow the start.
    gc.disable()
    await pyodide_js.loadPackage("micropip", messageCallback=lambda _message: None)
    import micropip

    await micropip.install(numpy_wheel, deps=False)
    from web.py.computer.desk import Desk

    _desk = Desk()
    gc.freeze()
    gc.enable()


async def ask(request: str) -> Any:
    return await _desk.ask(request)


def cancel() -> None:
    _desk.cancel()


__export__ = ["start", "ask", "cancel"]
