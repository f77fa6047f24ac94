"""Text from a file whose encoding nobody vouches for."""

import re
from collections.abc import Iterator

MOST_BYTES = 2**20

# Old Windows programs end a file with Ctrl-Z, or with the NUL of a C string.
_ENDED = re.compile(rb"([^\x1a\0]*+)[\x1a\0]++")
# Text copied from a chat or a forum often comes inside a code block.
_FENCE = re.compile(r"^```[a-z]*+[ \t]*+$", re.MULTILINE)


def is_too_large(data: bytes | str) -> bool:
    if isinstance(data, str) and len(data) <= MOST_BYTES:
        data = data.encode(errors="replace")
    return len(data) > MOST_BYTES


def decode(data: bytes | str) -> str:
    """The text, with plain newlines and nothing wrapped round it. A binary file has none."""
    text = data if isinstance(data, str) else _text(data)
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return _FENCE.sub("", text.rstrip("\x1a\0"))


def decodings(data: bytes | str) -> Iterator[str]:
    """What `decode` gives, in the form that `read_sgf` takes."""
    yield decode(data)


def _text(data: bytes) -> str:
    # Imported here, because the page downloads it only when a file is opened.
    import chardet

    if ended := _ENDED.fullmatch(data):
        data = ended[1]
    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        # It takes a Western dash and the letter after it for one Japanese sign, which loses a move.
        exclude_encodings=("shift_jis", "cp932"),
        max_bytes=MOST_BYTES,
        prefer_superset=True,
    )["encoding"]
    return data.decode(encoding, "replace") if encoding else ""
