"""The keys by which a name is found. They are stored, so a change here needs a migration."""

import unicodedata

import regex

KEY_LENGTH = 48
KEYS_MAX = 32

# Accents of Latin, Greek and Cyrillic, Arabic's short vowels, and the tone marks of Thai and Lao.
# The other marks of Thai, Lao, Khmer and Burmese are vowels, which tell names apart.
_ACCENTS = regex.compile(r"[\u0300-\u036f\u064b-\u0655\u0e48-\u0e4b\u0ec8-\u0ecb]")
# Letters that Unicode does not take apart, and vowels that are often typed as two halves.
_PLAIN = str.maketrans(
    {"đ": "d", "ð": "d", "ł": "l", "ø": "o", "\u0131": "i", "แ": "เเ", "ແ": "ເເ"}
)
_UNSPACED = r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Han}]"
# In a script with no spaces, any consonant may begin a word, with the vowels around it.
_WORD = regex.compile(
    rf"[เ-ไເ-ໄ]*{_UNSPACED}[\p{{M}}ะาະາ]*|[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]+|\S", regex.V1
)


def search_key(name_key: str) -> str:
    """`name_key` has no case already. This has no accents and no spaces either."""
    return "".join(_words(name_key))[:KEY_LENGTH]


def search_keys(name_key: str) -> list[tuple[bool, str]]:
    """The name from each of its words on, with whether that word is a later one."""
    words = _words(name_key)
    starts = range(min(len(words), KEYS_MAX))
    return sorted({(start > 0, "".join(words[start:])[:KEY_LENGTH]) for start in starts})


def _words(name_key: str) -> list[str]:
    return _WORD.findall(
        _ACCENTS.sub("", unicodedata.normalize("NFKD", name_key)).translate(_PLAIN)
    )
