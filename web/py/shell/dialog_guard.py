"""Keeps open a dialog that shows what cannot be shown again."""

from collections.abc import Callable

import js
from pyodide.ffi import create_proxy

from web.py.shell.views import Dialog

View = Callable[[], Dialog]


class DialogGuard:
    """Its dialog stays above any other, whatever the address, until it is released."""

    def __init__(self) -> None:
        self._views: tuple[View, View] | None = None
        self._is_asking = False
        self._warn = create_proxy(lambda event: event.preventDefault())

    @property
    def view(self) -> View | None:
        return self._views[self._is_asking] if self._views else None

    def hold(self, view: View, question: View) -> None:
        """`question` is shown when the player tries to close `view`. Closing that goes back."""
        self._views, self._is_asking = (view, question), False
        js.addEventListener("beforeunload", self._warn)

    def release(self) -> None:
        self._views = None
        js.removeEventListener("beforeunload", self._warn)

    def ask(self) -> None:
        self._is_asking = True

    def on_close(self) -> None:
        self._is_asking = not self._is_asking
