"""The player's language. Every string that a player sees goes through this module."""

from gettext import GNUTranslations, NullTranslations
from io import BytesIO

SOURCE_LANGUAGE = "en"
# Each is named in its own words, so that its speakers can find it from any other.
LANGUAGES = {"lo": "ລາວ", "vi": "Tiếng Việt", "en": "English"}

_code = SOURCE_LANGUAGE
_messages = NullTranslations()


def use(code: str, catalogue: bytes) -> None:
    global _code, _messages
    _code, _messages = code, GNUTranslations(BytesIO(catalogue))


def current() -> str:
    return _code


def _(message: str) -> str:
    return _messages.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _messages.ngettext(singular, plural, count)
