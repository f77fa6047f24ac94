"""The gettext catalogues. Run as a module, it brings them up to date with the source."""

from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from builder.archives import wrap_as_wasm
from builder.conventions import add_conventions
from builder.steps import ROOT
from builder.word_joiners import join_words
from web.py.i18n.language import LANGUAGES, SOURCE_LANGUAGE

TRANSLATED = [code for code in LANGUAGES if code != SOURCE_LANGUAGE]


def _path(code: str) -> Path:
    return ROOT / "locales" / f"{code}.po"


def read_catalogue(code: str) -> Catalog:
    if not _path(code).exists():
        return Catalog(locale=code.replace("-", "_"), fuzzy=False)
    with _path(code).open("rb") as file:
        return read_po(file, abort_invalid=True)


@cache
def compile_catalogue(code: str) -> bytes:
    return compile_messages(read_catalogue(code), code)


def compile_messages(catalogue: Catalog, code: str) -> bytes:
    """Adds the language's way with numbers and dates, so that the page loads one file."""
    join_words(catalogue, code)
    add_conventions(catalogue, code)
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    return compiled.getvalue()


def write_catalogue(folder: Path, code: str, compiled: bytes) -> Path:
    file = folder / f"{code}.mo"
    file.write_bytes(compiled)
    return wrap_as_wasm(file)


def source_messages() -> Catalog:
    template = Catalog()
    server = "backend/sharing", "backend/tournaments", "backend/wire"
    for folder in ("web/py", *server, "builder/pages", "puzzles"):
        for file, _, message, _, _ in extract_from_dir(ROOT / folder):
            template.add(message, locations=[(f"{folder}/{file}", 0)])
    return template


def update_catalogues() -> None:
    template = source_messages()
    for code in TRANSLATED:
        catalogue = read_catalogue(code)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with _path(code).open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    update_catalogues()
