"""The actions of the inbox and of push notifications."""

from msgspec import Struct

from backend.wire.notices import NoticeKind
from web.py.shell.settings import OnOff
from web.py.ui.action_types import FormAction, PlainAction, ValueAction


class QuietFields(Struct, rename={"start": "from", "end": "to"}):
    start: str
    end: str


OFFER_PUSH = PlainAction("offer-push")
PUSH_ON = PlainAction("push-on")
PUSH_OFF = PlainAction("push-off")
SWITCH = ValueAction[tuple[NoticeKind, OnOff]]("switch")
QUIET = ValueAction[OnOff]("quiet")
QUIET_FORM = FormAction[QuietFields]("quiet")
