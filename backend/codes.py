"""Random strings that cannot be guessed."""

import re
import secrets
import unicodedata
from hashlib import sha256

# Crockford's base 32, which has no letters that look like digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LETTER_OF_BYTE = _ALPHABET.encode() * (256 // len(_ALPHABET))
_LOOKALIKES = str.maketrans("OIL", "011")


def new_code(length: int) -> str:
    """Each letter is as likely as any other, since 32 divides 256."""
    return secrets.token_bytes(length).translate(_LETTER_OF_BYTE).decode()


def new_id() -> str:
    """80 bits, since a private room's id is all that its link has."""
    return new_code(16).lower()


def read_code(typed: str) -> str:
    """Forgives case, spaces, hyphens, and a letter in place of the digit that it looks like."""
    letters = unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)
    return "".join(filter(str.isalnum, letters))


def is_client_id(text: str, longest: int) -> bool:
    """Whether this will do as an id that a client has made up."""
    return len(text) <= longest and re.fullmatch(r"[A-Za-z0-9_-]+", text) is not None


def digest(text: str) -> str:
    """A quick hash. It is enough to store a secret that is random and long."""
    return sha256(text.encode()).hexdigest()
