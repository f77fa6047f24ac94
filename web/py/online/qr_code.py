"""A link as a QR code."""

from functools import lru_cache

import htpy as h
from qrcodegen import QrCode

from web.py.i18n.language import _

_QUIET_ZONE = 4


@lru_cache(maxsize=1)
def _qr_path(text: str) -> tuple[int, str]:
    code = QrCode.encode_text(text, QrCode.Ecc.MEDIUM)
    size = code.get_size()
    dark = (f"M{x} {y}h1v1h-1z" for y in range(size) for x in range(size) if code.get_module(x, y))
    return size, "".join(dark)


def qr_code(text: str) -> h.Element:
    size, path = _qr_path(text)
    box = f"{-_QUIET_ZONE} {-_QUIET_ZONE} {size + 2 * _QUIET_ZONE} {size + 2 * _QUIET_ZONE}"
    return h.svg(".qr", viewBox=box, role="img", aria_label=_("QR code of the link"))[
        h.path(d=path)
    ]
