"""What crawlers read: a page's tags, the sitemap and `robots.txt`. The build uses this too."""

import re
from functools import lru_cache
from html import escape
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from backend.wire.site import DEFAULT_NAME

PICTURE_SIZE = (1200, 630)
_ADDRESS = re.compile(
    r'(<link rel="(?:canonical|alternate)"[^<>]*? href="'
    r'|<meta (?:property|name)="(?:og:url|og:image|twitter:image)" content=")([^"]*)'
)


def preview_tags(
    title: str, description: str, picture: str, address: str | None, site_name: str = DEFAULT_NAME
) -> str:
    """Open Graph's tags, and Twitter's."""
    width, height = PICTURE_SIZE
    shown = {"title": title, "description": description, "image": picture}
    graph = shown | {
        "image:type": "image/png",
        "image:width": str(width),
        "image:height": str(height),
        "type": "website",
        "site_name": site_name,
    }
    graph |= {"url": address} if address else {}
    twitter = {"card": "summary_large_image"} | shown
    tags = [f'<meta property="og:{key}" content="{escape(text)}">' for key, text in graph.items()]
    tags += (
        f'<meta name="twitter:{key}" content="{escape(text)}">' for key, text in twitter.items()
    )
    return "".join(tags)


def with_full_addresses(page: str, address: str) -> str:
    """Crawlers want absolute addresses in these tags. `address` is the page's own."""
    return _ADDRESS.sub(lambda tag: tag[1] + urljoin(escape(address), tag[2]), page)


def sitemap(site: Path, address: str) -> str:
    """Each page names its own translations, so this does not."""
    entries = "".join(f"<url><loc>{escape(address + path)}</loc></url>\n" for path in _pages(site))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n'
    )


def robots(address: str | None) -> str:
    """Share addresses are left open, or their tags could not be read, `noindex` included."""
    rules = f"User-agent: *\nDisallow: {urlsplit(address or '/').path}api/\n"
    return f"{rules}\nSitemap: {address}sitemap.xml\n" if address else rules


@lru_cache(1)
def _pages(site: Path) -> list[str]:
    files = (file.relative_to(site).as_posix() for file in site.rglob("index.html"))
    return sorted(file.removesuffix("index.html") for file in files)
