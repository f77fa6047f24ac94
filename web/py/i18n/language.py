"""The player's language. Every string that a player sees goes through this module."""

from gettext import GNUTranslations, NullTranslations
from io import BytesIO

SOURCE_LANGUAGE = "en"
# Each is named in its own words, so that its speakers can find it from any other.
LANGUAGES = {
    "lo": "ລາວ",
    "vi": "Tiếng Việt",
    "en": "English",
    "th": "ไทย",
    "km": "ខ្មែរ",
    "my": "မြန်မာ",
    "zh-Hans": "简体中文",
    "zh-Hant": "繁體中文",
    "ja": "日本語",
    "ko": "한국어",
    "id": "Indonesia",
    "hi": "हिन्दी",
    "ar": "العربية",
    "ru": "Русский",
    "pl": "Polski",
    "cs": "Čeština",
    "de": "Deutsch",
    "fr": "Français",
    "es": "Español",
    "pt-BR": "Português",
}
RIGHT_TO_LEFT = {"ar"}
# The gettext context of what the build takes from CLDR.
CONVENTIONS = "CLDR"

_code = SOURCE_LANGUAGE
_messages = NullTranslations()


def use(code: str, catalogue: bytes) -> None:
    global _code, _messages
    _code, _messages = code, GNUTranslations(BytesIO(catalogue))


def current() -> str:
    return _code


def direction(code: str) -> str:
    return "rtl" if code in RIGHT_TO_LEFT else "ltr"


def _(message: str) -> str:
    return _messages.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _messages.ngettext(singular, plural, count)


def convention(english: str) -> str:
    return _messages.pgettext(CONVENTIONS, english)


def counted_convention(singular: str, plural: str, count: int) -> str:
    return _messages.npgettext(CONVENTIONS, singular, plural, count)
