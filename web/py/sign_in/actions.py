"""The actions of the dialogs that sign someone in."""

from msgspec import Struct

from web.py.ui.action_types import FormAction, PlainAction, ValueAction


class NameFields(Struct):
    name: str


class CredentialFields(Struct):
    name: str
    password: str


class RecoveryFields(Struct):
    name: str
    code: str
    password: str


class PasswordFields(Struct):
    password: str
    new: str


NICKNAME = PlainAction("nickname")
REGISTER = PlainAction("register")
RECOVER = PlainAction("recover")
CHANGE_PASSWORD = PlainAction("change-password")
GO_ON = PlainAction("go-on")
DISCARD_CODE = PlainAction("discard-code")
REGISTER_TO_INSTALL = PlainAction("register-to-install")
INSTALL_ANYWAY = PlainAction("install-anyway")
NICKNAME_FORM = FormAction[NameFields]("nickname")
SIGN_IN_FORM = FormAction[CredentialFields]("sign-in")
REGISTER_FORM = FormAction[CredentialFields]("register")
RECOVER_FORM = FormAction[RecoveryFields]("recover")
PASSWORD_FORM = FormAction[PasswordFields]("password")
ALLOW_STRANGERS = ValueAction[bool]("allow-strangers")
