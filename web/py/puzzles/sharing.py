"""Sharing a result in puzzles, as a line of text and a link."""

import htpy as h

from web.py.i18n.language import _
from web.py.online.share_links import share_link
from web.py.shell.app import App
from web.py.ui.controls import copyable
from web.py.ui.layout import Dialog


def share_result(app: App, text: str, route: str) -> None:
    address = share_link(app, route)
    if app.device.can_share:
        app.device.share(text, address)
    else:
        body = [h.p[text], copyable(_("Your result"), "result", f"{text} {address}")]
        app.overlays.open_dialog(lambda: Dialog(_("Share"), body))
