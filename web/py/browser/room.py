"""The parts of the browser that only a room uses."""

import js

from web.py.browser import dom
from web.py.browser.room_interface import ChatBox, WakeLock, WebRtc
from web.py.browser.scrolling import AutoScroll
from web.py.browser.visual_viewport import publish_visual_viewport
from web.py.browser.wake_lock import ScreenWakeLock
from web.py.browser.webrtc import RealWebRtc


class RealRoomBrowser:
    def __init__(self) -> None:
        self.chat: ChatBox = DomChatBox()
        self.wake_lock: WakeLock = ScreenWakeLock()
        self.webrtc: WebRtc = RealWebRtc()
        self.pressed_offer: str | None = None
        # This hears of a click before the document does.
        dom.listen(dom.root, "click", self._note_offer)

    def _note_offer(self, event: dom.Event) -> None:
        row = event.target.closest("[data-offer]")
        self.pressed_offer = row.dataset.offer if row else None


class DomChatBox:
    def __init__(self) -> None:
        # First, so that the chat has its new size when it is scrolled.
        publish_visual_viewport()
        self._scroll = AutoScroll()
        dom.listen(js.document, "focusin", self._on_focus)

    @property
    def is_end_in_sight(self) -> bool:
        return self._scroll.is_at_end and dom.is_in_view(dom.by_id("say"))

    def attach(self) -> None:
        self._scroll.attach(dom.by_id("chat"))

    def scroll_to_end(self) -> None:
        self._scroll.to_end()

    def show(self) -> None:
        """A phone makes room for the chat. The keyboard waits until the player wants to type."""
        screen = dom.by_id("screen")
        screen.classList.add("chatting")
        is_phone = dom.by_id("say").querySelector("[data-action=hide-chat]").offsetParent
        screen.querySelector("#chat" if is_phone else "#say input, #say .button").focus()
        self._scroll.to_end()

    def hide(self) -> None:
        dom.by_id("screen").classList.remove("chatting")
        js.scrollTo(0, 0)
        if tool := dom.find("[data-action=show-chat]"):
            tool.focus(preventScroll=True)

    def _on_focus(self, event: dom.Event) -> None:
        if event.target.id == "chat-text":
            dom.by_id("screen").classList.add("chatting")
