"""Keeps a growing list scrolled to its end, unless the reader has scrolled up."""

import js
from pyodide.ffi import create_proxy, to_js

from web.py.browser import dom

_NEAR_END_PIXELS = 24


class AutoScroll:
    def __init__(self) -> None:
        self.is_at_end = True
        self._element: dom.Element = None
        self._size = (0, 0)
        changed = create_proxy(lambda _changes, _observer: self._follow())
        self._content = js.MutationObserver.new(changed)
        self._frame = js.ResizeObserver.new(changed)
        self._scrolled = create_proxy(self._on_scroll)
        # A keyboard that goes and comes within a frame moves the list, and no observer sees it.
        dom.listen(js.visualViewport, "resize", lambda _event: self._follow())

    def attach(self, element: dom.Element) -> None:
        self._content.disconnect()
        self._frame.disconnect()
        self._element, self.is_at_end = element, True
        self._content.observe(element, to_js({"childList": True, "subtree": True}))
        self._frame.observe(element)
        element.onscroll = self._scrolled

    def to_end(self) -> None:
        self.is_at_end = True
        self._follow()

    def _follow(self) -> None:
        if (box := self._element) is None:
            return
        self._size = (box.clientWidth, box.clientHeight)
        if self.is_at_end:
            box.scrollTop = box.scrollHeight

    def _on_scroll(self, _event: dom.Event) -> None:
        box = self._element
        # A change of size scrolls too, and that is not the reader's doing.
        if self._size == (box.clientWidth, box.clientHeight):
            self.is_at_end = box.scrollHeight - box.scrollTop - box.clientHeight < _NEAR_END_PIXELS
