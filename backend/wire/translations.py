"""Reports of bad translations. They name no person."""

from typing import Annotated

from msgspec import Meta, Struct

SCREEN_MAX = 100
WORDS_MAX = 500


class BadTranslation(Struct, frozen=True):
    """`words` are those on the `screen`, and `suggestion` is what they should be."""

    language: Annotated[str, Meta(max_length=20)]
    screen: Annotated[str, Meta(max_length=SCREEN_MAX)]
    words: Annotated[str, Meta(max_length=WORDS_MAX, pattern=r"\S")]
    suggestion: Annotated[str, Meta(max_length=WORDS_MAX)] = ""


class TranslationReport(Struct, frozen=True):
    id: str
    at: float
    translation: BadTranslation
