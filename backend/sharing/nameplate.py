"""Writes a site's own name on a preview picture, in the fonts that the site ships."""

import re
from functools import lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, features

from backend.sharing.drawing import NAME_BOX, PAGE_COLOUR, TEXT_COLOUR
from backend.wire.site import DEFAULT_NAME

_FACE = re.compile(r"url\(\.\./(fonts-[^)]+)\)[^}]*?unicode-range: ([^;]+);")
_SIZES = range(76, 19, -4)
_WEIGHT = 800
_LINE_HEIGHT = 1.35


def with_name(picture: bytes, name: str, site: Path) -> bytes:
    """`picture` is one from `drawing`. A name that cannot be drawn leaves its place empty."""
    if name == DEFAULT_NAME:
        return picture
    image, file = Image.open(BytesIO(picture)), BytesIO()
    image.paste(_nameplate(name, site), NAME_BOX)
    image.save(file, "PNG")
    return file.getvalue()


@lru_cache(1)
def _nameplate(name: str, site: Path) -> Image.Image:
    left, top, right, bottom = NAME_BOX
    plate = Image.new("RGB", (right - left, bottom - top), PAGE_COLOUR)
    files = _fonts_for(name, site)
    for size in _SIZES if files.keys() >= set(name) else ():
        lettering = _Lettering(files, size)
        lines, step = lettering.wrapped(name, plate.width), size * _LINE_HEIGHT
        if max(map(lettering.width, lines)) <= plate.width and len(lines) * step <= plate.height:
            baseline = (plate.height - step * (len(lines) - 1)) / 2 + size / 3
            for number, line in enumerate(lines):
                lettering.write(plate, line, baseline + number * step)
            break
    return plate


def _fonts_for(name: str, site: Path) -> dict[str, Path]:
    """Each letter's file, as the style sheet gives it. As in a browser, the last face wins."""
    styles = "".join(sheet.read_text("utf-8") for sheet in site.glob("app-*/caro.css"))
    files: dict[str, Path] = {}
    for file, ranges in _FACE.findall(styles):
        # Lao, Khmer and Burmese come out wrong unless they are shaped.
        if "nunito" in file or features.check("raqm"):
            for first, last in re.findall(r"U\+(\w+)(?:-(\w+))?", ranges):
                codes = range(int(first, 16), int(last or first, 16) + 1)
                files |= {letter: site / file for letter in name if ord(letter) in codes}
    return files


class _Lettering:
    def __init__(self, files: dict[str, Path], size: int) -> None:
        fonts = {file: ImageFont.truetype(file, size) for file in files.values()}
        for font in fonts.values():
            font.set_variation_by_axes([_WEIGHT])
        self._fonts = {letter: fonts[file] for letter, file in files.items()}

    def _runs(self, text: str) -> list[tuple[ImageFont.FreeTypeFont, str]]:
        return [(font, "".join(run)) for font, run in groupby(text, self._fonts.__getitem__)]

    def width(self, text: str) -> float:
        return sum(font.getlength(run) for font, run in self._runs(text))

    def wrapped(self, text: str, width: float) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def write(self, image: Image.Image, line: str, baseline: float) -> None:
        x = (image.width - self.width(line)) / 2
        for font, run in self._runs(line):
            ImageDraw.Draw(image).text((x, baseline), run, TEXT_COLOUR, font, anchor="ls")
            x += font.getlength(run)
