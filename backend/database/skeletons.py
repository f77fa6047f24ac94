"""The keys that look-alike names share. They are stored, so a change here needs a migration."""

import unicodedata
from functools import cache

import regex

_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_THAI_CONSONANT = regex.compile("[ก-ฮ]")
# The list wraps right-to-left letters in this.
_MARK = "\N{LEFT-TO-RIGHT MARK}"


def skeleton(text: str) -> str:
    """As UTS 39 defines it. Accents, vowels and tone marks stay."""
    return _decomposed(_IGNORABLE.sub("", _decomposed(text)).translate(_prototypes()))


def skeletons(name: str, name_key: str) -> list[str]:
    """Case does not tell names apart, but it decides what a letter looks like: I is like l.

    So there is one for the name as it is shown, and one for it in small letters.
    """
    shown = skeleton(unicodedata.normalize("NFKC", name)).casefold()
    return sorted({skeleton(shown), skeleton(name_key)})


@cache
def _prototypes() -> dict[int, str]:
    """What stands for each character that has look-alikes."""
    # Imported here, so that a command that checks no name does not read the list.
    from confusable_homoglyphs.confusables import confusables_data

    # The Lao vowel looks the same when typed as two halves. Unicode's list has only the Thai one.
    prototypes = {ord("ແ"): "ເເ"}
    # Each pair is listed both ways. Only a prototype has several partners, or is several letters.
    for listed, partners in confusables_data.items():
        if len(partners) > 1 or len(character := listed.strip(_MARK)) > 1:
            continue
        partner = partners[0]["c"]
        like = _decomposed(partner.strip(_MARK))
        # The list takes ด and ต for one, but no reader of Thai mistakes แดง for แตง.
        is_distinct = _THAI_CONSONANT.match(character) and _THAI_CONSONANT.match(like)
        is_prototype = len(confusables_data[partner]) > 1 or len(like) > 1 or like < character
        if is_prototype and not is_distinct:
            prototypes[ord(character)] = like
    return {code: like.translate(prototypes) for code, like in prototypes.items()}


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)
