"""The page's own catalogues, which the server finds in the site."""

import re
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

_TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")


def is_language(tag: str) -> bool:
    return _TAG.fullmatch(tag) is not None


@lru_cache(32)
def catalogue(site: Path, language: str | None) -> NullTranslations:
    """`vi-VN` falls back on `vi`, and a language that the site lacks on English."""
    for code in (language, language.partition("-")[0]) if language else ():
        for file in site.glob(f"app-*/{code}.mo"):
            with file.open("rb") as compiled:
                return GNUTranslations(compiled)
    return NullTranslations()
