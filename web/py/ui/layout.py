"""What a view can give: the regions of a screen, or a dialog."""

from typing import NamedTuple, TypeAlias

import htpy as h

from web.py.i18n.language import _
from web.py.ui.actions import CLOSE
from web.py.ui.controls import button

# The content of each region of a screen, by the region's id. `board` is a place for the board.
Parts: TypeAlias = dict[str, h.Node]


class Dialog(NamedTuple):
    title: str
    body: h.Node


def confirmation(question: str, consequence: str | None, proceed: h.Element) -> Dialog:
    """Asks before what cannot be undone. `proceed` is the button that does it."""
    return Dialog(
        question,
        [
            consequence and h.p[consequence],
            h.div(".buttons")[button(_("Cancel"), CLOSE), proceed],
        ],
    )
