"""The actions of the account screen."""

from msgspec import Struct

from web.py.ui.action_types import FormAction, PlainAction


class DeletionFields(Struct):
    password: str = ""


EXPORT = PlainAction("export")
DELETE = PlainAction("delete")
DELETE_FORM = FormAction[DeletionFields]("delete")
