"""What lies over a screen: a dialog, and a toast, which is a line of text at the bottom."""

import asyncio
import traceback
from collections.abc import Callable

import htpy as h

from web.py.browser.interface import Browser
from web.py.i18n.language import _
from web.py.shell import views
from web.py.shell.actions import DISMISS_TOAST
from web.py.shell.errors import RefusalError
from web.py.ui.action_types import Press
from web.py.ui.actions import CLOSE, COPY
from web.py.ui.controls import icon_button
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog, Parts

DialogView = Callable[[], Dialog]

_TOAST_SECONDS = 6


class Overlays:
    def __init__(self, browser: Browser, render: Callable[[], None]) -> None:
        self._browser, self._render = browser, render
        self._dialog: DialogView | None = None
        self._on_close: Callable[[], None] | None = None
        self._held: tuple[DialogView, DialogView] | None = None
        self._is_asking = False
        self._remark: h.Node = None
        self._toast: h.Node = None
        self._refusal: h.Node = None
        self._toast_route: str | None = None
        self._lasting_toast: h.Node = None
        self._toast_timer: asyncio.TimerHandle | None = None
        self.standing_notice: Callable[[], h.Node] = lambda: None
        """What to show in a toast's place for as long as it holds."""
        self.banner: Callable[[], h.Node] = lambda: None
        """What to show above the tab bar."""

    def parts(self) -> Parts:
        view = self._held[self._is_asking] if self._held else self._dialog
        return {
            "banner": self.banner(),
            "notice": self._toast or self.standing_notice() or self._lasting_toast,
            "dialog": views.dialog_frame(view(), self._remark) if view else None,
        }

    @property
    def has_dialog(self) -> bool:
        return bool(self._held or self._dialog)

    def shows(self, view: DialogView | None) -> bool:
        return view is not None and self._dialog == view

    def open_dialog(self, view: DialogView, on_close: Callable[[], None] | None = None) -> None:
        """`on_close` is called however the dialog goes, while its fields can still be read."""
        self.close_dialog()
        self._dialog, self._on_close = view, on_close

    def close_dialog(self) -> None:
        on_close = self._on_close
        self._dialog = self._remark = self._on_close = None
        if on_close:
            on_close()

    def withdraw_dialog(self, view: DialogView) -> None:
        """Close `view`, but no other dialog."""
        if self._dialog == view:
            self.close_dialog()

    def hold_dialog(self, view: DialogView, question: DialogView) -> None:
        """Keep `view` above any other dialog, whatever the address, until it is released.

        `question` is shown when the player tries to close it. Closing that goes back to `view`.
        """
        self._held, self._is_asking = (view, question), False
        self._browser.document.warn_before_leaving(True)

    def release_dialog(self) -> None:
        self._held = None
        self._browser.document.warn_before_leaving(False)

    def leave_screen(self) -> None:
        self.close_dialog()
        self._is_asking = True
        if self._toast_route == self._browser.location.address:
            self._toast = None

    def clear_remark(self) -> None:
        """What was said of the last action does not outlive the next."""
        self._remark = None
        if self._toast is self._refusal:
            self._toast = None

    def toast(
        self,
        text: str,
        route: str | None = None,
        *,
        lasting: bool = False,
        action: Press | None = None,
    ) -> None:
        """Show a line of text briefly, or until pressed. With a route or action, it is a link."""
        if self._toast_timer:
            self._toast_timer.cancel()
        content = h.a(DISMISS_TOAST.attributes, href=f"#/{route}")[text] if route else h.p[text]
        if action:
            content = h.button(action.attributes)[text]
        if lasting:
            # It lies over the tools, so there must be a way to be rid of it.
            close = icon_button(Icon.CLOSE, _("Close"), DISMISS_TOAST)
            self._toast, self._lasting_toast = None, [content, close]
        elif text:
            self._toast, self._toast_route = content, route
            loop = asyncio.get_event_loop()
            self._toast_timer = loop.call_later(_TOAST_SECONDS, self.toast, "")
        else:
            self._toast = None
        self._render()

    def tell(self, text: str, *, problem: bool = False) -> None:
        """Answer an action where the player is looking: in the dialog, if one is open."""
        if self.has_dialog:
            self._remark = h.p(".problem" if problem else ".detail", role="alert")[text]
        else:
            self.toast(text)
            self._refusal = self._toast if problem else None

    def report(self, error: BaseException) -> None:
        if isinstance(error, RefusalError):
            self.tell(str(error), problem=True)
        else:
            self._browser.log_error("".join(traceback.format_exception(error)))
            self.toast(_("Something went wrong. Reload the page to continue."))

    @CLOSE.handler
    def do_close(self) -> None:
        self._is_asking = not self._is_asking
        self.close_dialog()

    @DISMISS_TOAST.handler
    def do_dismiss_toast(self) -> None:
        if not self._toast:
            self._lasting_toast = None
        self.toast("")

    @COPY.handler
    def do_copy(self, field: str) -> None:
        copied = self._browser.document.copy_field(field)
        self.tell(_("Copied.") if copied else _("Select the text and copy it."))
