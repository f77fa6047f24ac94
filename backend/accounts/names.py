"""Names in any script, and when two of them are the same."""

import unicodedata

import regex

from backend.errors import require
from backend.wire.accounts import NAME_MAX
from backend.wire.errors import ErrorCode

_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}]")
# Joiners and variation selectors shape Persian, Indic scripts and emoji, so a name keeps them.
_SHAPING = regex.compile(r"[\p{Join_Control}\p{Variation_Selector}]")
_LEGIBLE = regex.compile(r"[\p{L}\p{N}\p{S}]")
_CONTROL = regex.compile(r"\p{Cc}")


def tidy_name(typed: str) -> str:
    """The name as it is shown."""
    require(not _CONTROL.search(typed), ErrorCode.BAD_NAME)
    visible = _INVISIBLE.sub(lambda found: found[0] if _SHAPING.match(found[0]) else "", typed)
    name = _single_spaced(unicodedata.normalize("NFC", visible))
    require(len(name) <= NAME_MAX and _LEGIBLE.search(name_key(name)), ErrorCode.BAD_NAME)
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form, spacing or invisible characters."""
    folded = unicodedata.normalize("NFKD", _INVISIBLE.sub("", name)).casefold()
    # Folding can undo a normal form, and the reverse.
    folded = unicodedata.normalize("NFKD", folded).casefold()
    return _single_spaced(unicodedata.normalize("NFKC", folded))


def _single_spaced(text: str) -> str:
    return " ".join(text.replace("\N{BRAILLE PATTERN BLANK}", " ").split())
