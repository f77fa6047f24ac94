"""The keys that look-alike names share. They are stored, so a change here needs a migration."""

import unicodedata

from icu import SpoofChecker

_CHECKER = SpoofChecker()
# Thai and Lao vowels that look the same when typed as two halves. Unicode's list lacks the Lao.
_HALVES = str.maketrans({"แ": "เเ", "ແ": "ເເ"})


def skeleton(text: str) -> str:
    """As UTS 39 defines it. Accents, vowels and tone marks stay."""
    return str(_CHECKER.getSkeleton(0, text.translate(_HALVES)))


def skeletons(name: str, name_key: str) -> list[str]:
    """Case does not tell names apart, but it decides what a letter looks like: I is like l.

    So there is one for the name as it is shown, and one for it in small letters.
    """
    shown = skeleton(unicodedata.normalize("NFKC", name)).casefold()
    return sorted({skeleton(shown), skeleton(name_key)})
