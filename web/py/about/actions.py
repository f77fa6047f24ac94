"""The actions of reports of bad translations."""

from msgspec import Struct

from web.py.ui.action_types import FormAction, ValueAction


class TranslationFields(Struct):
    screen: str
    words: str
    suggestion: str


TRANSLATION_FORM = FormAction[TranslationFields]("translation")
DISMISS_TRANSLATION = ValueAction[str]("dismiss-translation")
