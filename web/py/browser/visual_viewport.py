"""Tells the style sheets which part of the page the on-screen keyboard leaves in sight.

Most phones lay the keyboard over the page, so `dvh` and media queries know nothing of it.
"""

import js

from web.py.browser import dom

# Below this, there is no room for a board with a chat under it.
_LOW_PIXELS = 440


def publish_visual_viewport() -> None:
    def publish(_event: dom.Event = None) -> None:
        view = js.visualViewport
        # Pinching makes the viewport smaller too, and must not rearrange the page.
        height, top = view.height * view.scale, view.offsetTop if view.scale < 1.01 else 0
        dom.root.style.setProperty("--visible-height", f"{height}px")
        dom.root.style.setProperty("--visible-top", f"{top}px")
        dom.root.classList.toggle("low-viewport", height < _LOW_PIXELS)

    for event in ("resize", "scroll"):
        dom.listen(js.visualViewport, event, publish)
    publish()
