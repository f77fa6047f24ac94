"""The bundled fonts. Each rule names its letters, so a font loads only when it is needed."""

import re
from pathlib import Path

from builder.steps import NODE_MODULES

_SUBSETS = {
    "nunito": ("latin-ext", "vietnamese", "cyrillic", "latin"),
    "noto-sans-lao": ("lao",),
    "noto-sans-khmer": ("khmer",),
    "noto-sans-myanmar": ("myanmar",),
}
PACKAGES = {f"@fontsource-variable/{family}": family for family in _SUBSETS}


def font_files() -> list[Path]:
    return [
        NODE_MODULES / package / "files" / f"{family}-{subset}-wght-normal.woff2"
        for package, family in PACKAGES.items()
        for subset in _SUBSETS[family]
    ]


def font_faces(folder_url: str) -> str:
    sheets = "".join((NODE_MODULES / package / "wght.css").read_text() for package in PACKAGES)
    faces = re.findall(r"@font-face \{.*?\}", sheets, re.DOTALL)
    rules = [face for file in font_files() for face in faces if f"/{file.name}" in face]
    return "\n".join(rules).replace("./files/", f"{folder_url}/")
