"""Finds a room's link in pasted text."""

import re
from urllib.parse import unquote

PASTED_MAX = 2000
# An id has a fixed length. A one-line field joins the next line's words straight on to it.
_ROOM = re.compile(r"/room/([0-9a-z]{16})", re.ASCII | re.IGNORECASE)


def linked_room(text: str) -> str | None:
    """Messengers add words and tracking queries, or wrap the link in one of their own."""
    found = _ROOM.search(unquote(text))
    return found[1].lower() if found else None
