"""The news of what is earned. It lies over the header, clear of the board and of a result."""

import asyncio

import htpy as h
import js

from web.py.browser import dom

_SECONDS = 4
_GLANCE_SECONDS = 0.25


class Ribbon:
    def __init__(self) -> None:
        self._element = js.document.createElement("div")
        self._element.id = "earned"
        self._element.setAttribute("role", "status")
        js.document.body.append(self._element)
        self._waiting: list[h.Node] = []
        self._task: asyncio.Task[None] | None = None

    def add(self, news: list[h.Node]) -> None:
        self._waiting += news
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._show_each())

    def clear(self) -> None:
        if self._task:
            self._task.cancel()
        self._task, self._waiting = None, []
        dom.morph(self._element, "")

    async def _show_each(self) -> None:
        while self._waiting:
            self._element.innerHTML = str(h.fragment[self._waiting.pop(0)])
            seen = 0.0
            while seen < _SECONDS:
                await asyncio.sleep(_GLANCE_SECONDS)
                seen += _GLANCE_SECONDS * self._is_in_sight()
        dom.morph(self._element, "")

    def _is_in_sight(self) -> bool:
        """It is not in a hidden tab, scrolled away, or under a dialog."""
        box = self._element.getBoundingClientRect()
        top = js.document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)
        return bool(not js.document.hidden and top and self._element.contains(top))
