"""Why a room's chat or call does not reach everyone."""

from backend.wire.events import State
from web.py.i18n.language import _
from web.py.online.words import isolated_name


def unreached_texts(state: State) -> list[str]:
    text = _("{name} has turned off chat and voice from strangers.")
    unreached = (seat.user for seat in state.seats if seat.user.id in state.unreached)
    return [text.format(name=isolated_name(person)) for person in unreached]


def only_followed_text() -> str:
    return _("You hear only people you follow.")
