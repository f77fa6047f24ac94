"""The few WebSocket frames that every socket needs. `websockets` does all the rest."""

from struct import pack

from websockets.frames import apply_mask  # type: ignore[attr-defined]

_TEXT, _MASKED, _MASK_BYTES = 0x81, 0x80, 4
# In place of a length, each of these says that it follows, in so many bytes.
_SHORT, _LONG = 126, 127
_LENGTH_BYTES = {_SHORT: 2, _LONG: 8}
EMPTY_PING = b"\x89\x00"
# How a client's answer to it starts. Only the mask follows.
EMPTY_PONG = b"\x8a\x80"


def text_frame(text: bytes) -> bytes:
    if (length := len(text)) < _SHORT:
        return b"%c%c%b" % (_TEXT, length, text)
    if length < 1 << 16:
        return pack("!BBH", _TEXT, _SHORT, length) + text
    return pack("!BBQ", _TEXT, _LONG, length) + text


def payload_span(data: bytearray) -> tuple[int, int] | None:
    """Where the first frame's payload starts and ends. None until its length has arrived."""
    if len(data) < 2:
        return None
    start, length = 2, data[1] & ~_MASKED
    if length >= _SHORT:
        start += _LENGTH_BYTES[length]
        if len(data) < start:
            return None
        length = int.from_bytes(data[2:start])
    start += _MASK_BYTES if data[1] & _MASKED else 0
    return start, start + length


def plain_text(frame: bytearray, start: int) -> bytes | None:
    """The payload, if a client's frame is a whole message of ASCII text."""
    if frame[0] == _TEXT and frame[1] & _MASKED:
        text = apply_mask(frame[start:], frame[start - _MASK_BYTES : start])
        if text.isascii():
            return text
    return None
