"""The page's own catalogues, which the server finds in the site."""

import re
from collections.abc import Iterable
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from backend.wire.catalogues import SUFFIX, unwrapped

_TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")
_TRADITIONAL = {"hant", "tw", "hk", "mo"}


class _WithoutJoiners(GNUTranslations):
    """The page's word joiners stay out of other apps, which may draw them as boxes."""

    def gettext(self, message: str) -> str:
        return super().gettext(message).replace("\u2060", "")

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return super().ngettext(msgid1, msgid2, n).replace("\u2060", "")


def is_language(tag: str) -> bool:
    return _TAG.fullmatch(tag) is not None


def nearest_language(site: Path, wishes: Iterable[str]) -> str | None:
    """The site's language for the first of these tags that has one, as the page would choose."""
    for wish in wishes:
        language, *rest = re.split("[-_]", wish.lower())
        if language == "zh":
            is_traditional = "hans" not in rest and _TRADITIONAL.intersection(rest)
            language = "zh-Hant" if is_traditional else "zh-Hans"
        for code in _languages(site):
            if language in (code, code.partition("-")[0]):
                return code
    return None


@lru_cache(1)
def _languages(site: Path) -> list[str]:
    return sorted(file.name.removesuffix(SUFFIX) for file in site.glob(f"app-*/*{SUFFIX}"))


@lru_cache(32)
def catalogue(site: Path, language: str | None) -> NullTranslations:
    """`vi-VN` falls back on `vi`, and a language that the site lacks on English."""
    for code in (language, language.partition("-")[0]) if language else ():
        for file in site.glob(f"app-*/{code}{SUFFIX}"):
            return _WithoutJoiners(BytesIO(unwrapped(file.read_bytes())))
    return NullTranslations()
