"""What a site is called and who runs it. The server's settings and the build's flags give these."""

import re
import unicodedata

from msgspec import Struct

DEFAULT_NAME = "Caro"
SITE_NAME_MAX = 40
OPERATOR_MAX = 200
_CONTACT = re.compile(r"[^\s@:/?#&%<>\"]+@[\w-]+(\.[\w-]+)+|https://[^\s/<>\"]+(/[^\s<>\"]*)?")


class SiteIdentity(Struct, frozen=True):
    """`contact` is an email address or an https: URL. It and `operator` may be empty."""

    name: str = DEFAULT_NAME
    operator: str = ""
    contact: str = ""

    @property
    def contact_url(self) -> str:
        is_email = self.contact and not self.contact.startswith("https://")
        return f"mailto:{self.contact}" if is_email else self.contact

    def file_name(self, rest: str) -> str:
        """For a download, such as `caro-data.json`."""
        kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in self.name.lower())
        return "-".join([*"".join(kept).split(), rest])


def checked_name(text: str) -> str:
    """This and the next two tidy what an operator has typed, or raise `ValueError`."""
    return _line(text, SITE_NAME_MAX) or DEFAULT_NAME


def checked_operator(text: str) -> str:
    return _line(text, OPERATOR_MAX)


def checked_contact(text: str) -> str:
    contact = _line(text, OPERATOR_MAX).removeprefix("mailto:")
    if contact and not _CONTACT.fullmatch(contact):
        raise ValueError(f"{text!r} is not an email address or an https: URL")
    return contact


def _line(text: str, longest: int) -> str:
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(line) > longest or any(unicodedata.category(c) in ("Cc", "Cs") for c in line):
        raise ValueError(f"{text!r} is not plain text of up to {longest} characters")
    return line
