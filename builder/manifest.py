"""The web app manifest, which makes the site installable."""

import json

from builder.catalogues import TRANSLATED, read_catalogue

DESCRIPTION = "Cờ Ca-rô: play and learn Gomoku under the Vietnamese rule."
COLOUR = "#f3efe6"
# Each name is a message of the navigation.
_SHORTCUTS = {"puzzles/daily": "Daily puzzle", "learn": "Learn", "quests": "Quests"}


def manifest(icons: str, site_name: str) -> str:
    def icon(size: int, purpose: str) -> dict[str, str]:
        source, sizes = f"{icons}/icon-{size}.png", f"{size}x{size}"
        return {"src": source, "sizes": sizes, "type": "image/png", "purpose": purpose}

    catalogues = {code: read_catalogue(code) for code in TRANSLATED}
    fields = {
        "name": site_name,
        "short_name": site_name,
        "description": DESCRIPTION,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": COLOUR,
        "theme_color": COLOUR,
        "categories": ["games"],
        "icons": [icon(size, purpose) for size in (192, 512) for purpose in ("any", "maskable")],
        "shortcuts": [
            {
                "name": name,
                "name_localized": {code: words[name].string for code, words in catalogues.items()},
                "url": f"./#/{route}",
                "icons": [icon(192, "any")],
            }
            for route, name in _SHORTCUTS.items()
        ],
    }
    return json.dumps(fields, ensure_ascii=False)
