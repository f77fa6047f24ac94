"""The script of the engine's worker. PyScript lets the page call what `__export__` names."""

import gc
from typing import Any

_worker: Any = None


async def start(numpy_wheel: str) -> None:
    global _worker
    # Nearly all that is made here lasts, so collecting it would only slow the start.
    gc.disable()
    import pyodide_js

    await pyodide_js.loadPackage("micropip", messageCallback=lambda _message: None)
    import micropip

    await micropip.install(numpy_wheel, deps=False)
    from web.py.computer.engine_worker import EngineWorker

    _worker = EngineWorker()
    gc.freeze()
    gc.enable()


async def ask(request: str) -> Any:
    return await _worker.ask(request)


def cancel() -> None:
    _worker.cancel()


__export__ = ["start", "ask", "cancel"]
