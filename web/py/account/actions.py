"""The actions of the account screen."""

from msgspec import Struct

from backend.wire.accounts import Avatar
from web.py.ui.action_types import FormAction, PlainAction, ValueAction


class DeletionFields(Struct):
    password: str = ""


AVATARS = PlainAction("avatars")
AVATAR = ValueAction[Avatar]("avatar")
EXPORT = PlainAction("export")
DELETE = PlainAction("delete")
DELETE_FORM = FormAction[DeletionFields]("delete")
