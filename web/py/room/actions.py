"""The actions of a room."""

from msgspec import Struct

from backend.wire.chat import Phrase
from backend.wire.rooms import Action
from web.py.sign_in.actions import NameFields
from web.py.ui.action_types import FormAction, PlainAction, ValueAction


class ChatFields(Struct):
    text: str


ACT = ValueAction[Action]("act")
JOIN = PlainAction("join")
JOIN_FORM = FormAction[NameFields]("join")
VOICE = PlainAction("voice")
HAND_OVER = PlainAction("hand-over")
TAKE_OVER = PlainAction("take-over")
TRY_LINES = PlainAction("try-lines")
STAY = PlainAction("stay")
SEND_LINK = PlainAction("send-link")
CHAT_FORM = FormAction[ChatFields]("chat")
PHRASES = PlainAction("phrases")
PHRASE = ValueAction[Phrase]("phrase")
SHOW_CHAT = PlainAction("show-chat")
HIDE_CHAT = PlainAction("hide-chat")
ROOM = PlainAction("room")
ALLOW_SPECTATORS = ValueAction[bool]("allow-spectators")
SHARE_CHAT = ValueAction[bool]("share-chat")
PERSON = ValueAction[str]("person")
REMOVE = ValueAction[str]("remove")
