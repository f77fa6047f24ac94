"""Text from a file whose encoding nobody vouches for."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

MOST_BYTES = 2**20

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# An SGF file's own claim. Not every name is let through: Python has codecs that are no charset,
# and Latin-1 is the format's default, which programs declare whatever they write.
_DECLARED = re.compile(
    rb"CA\[(gb2312|gbk|gb18030|big5|shift[-_]jis|sjis|euc-(?:jp|kr)|koi8-[ru]|tis-620"
    rb"|(?:windows-|cp)(?:874|9[35][0-9]|125[0-8])|iso-8859-(?:[2-9]|1[0-6]))\]",
    re.IGNORECASE,
)
# In Windows-1258: the letters đ and ư, and tone marks, which follow their vowel.
_VIETNAMESE = re.compile(rb"[\xd0\xf0\xfd]|[aeiouy\xe2\xe3\xea\xf4\xf5][\xcc\xd2\xde\xec\xf2]")
# Chinese comes in runs of high bytes, and accented letters stand among plain ones.
_HIGH_RUN = re.compile(rb"(?<![A-Za-z\x80-\xff])[\x80-\xff]{2,}")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
# Text copied from a chat or a forum often comes inside a code block.
_FENCE = re.compile(r"^```[a-z]*+[ \t]*+$", re.MULTILINE)


def is_too_large(data: bytes | str) -> bool:
    if isinstance(data, str) and len(data) <= MOST_BYTES:
        data = data.encode(errors="replace")
    return len(data) > MOST_BYTES


def decode(data: bytes | str) -> str:
    return next(decodings(data))


def decodings(data: bytes | str) -> Iterator[str]:
    """What the text may be, likeliest first, with plain newlines and nothing wrapped round it."""
    for text in [data] if isinstance(data, str) else _guesses(data):
        text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
        # Old Windows programs end a file with Ctrl-Z, or with the NUL of a C string.
        yield _FENCE.sub("", text.rstrip("\x1a\0"))


def _guesses(data: bytes) -> Iterator[str]:
    if encoding := _evident(data):
        yield data.decode(encoding, "replace")
        return
    western = "cp1258" if _VIETNAMESE.search(data) else "cp1252"
    in_runs = sum(map(len, _HIGH_RUN.findall(data)))
    is_chinese = 2 * in_runs > len(_HIGH_BYTE.findall(data))
    guesses = ["gb18030", "cp932", western] if is_chinese else [western, "gb18030", "cp932"]
    if declared := _DECLARED.search(data):
        guesses.insert(0, declared[1].decode())
    for encoding in guesses:
        with suppress(UnicodeError, LookupError):
            yield data.decode(encoding)
    yield data.decode("latin-1")


def _evident(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without its mark, UTF-16 shows by the NUL beside each plain letter.
    for encoding, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if 4 * high_bytes.count(0) > len(data):
            return encoding
    with suppress(UnicodeError):
        data.decode("utf-8")
        return "utf-8"
    return None
