"""Text from a file whose encoding nobody vouches for."""

import codecs

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes | str) -> str:
    """The text, without byte order marks, and with every line ending in a plain newline."""
    if isinstance(data, bytes):
        encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
        data = data.decode(encoding, "replace")
    return data.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
