"""The site's own files."""

from web.py.browser.interface import Browser, HttpRequest, NetworkError
from web.py.i18n.language import _
from web.py.shell.errors import RefusalError


class DownloadError(RefusalError):
    """`status` is None if no answer came."""

    def __init__(self, status: int | None = None) -> None:
        super().__init__(_("The game could not load. Check your connection."))
        self.status = status

    @property
    def may_pass(self) -> bool:
        return True


async def download(browser: Browser, path: str, timeout: float | None = None) -> bytes:
    try:
        response = await browser.network.fetch(HttpRequest(path, timeout))
    except NetworkError:
        raise DownloadError from None
    if not response.ok:
        raise DownloadError(response.status)
    return response.body
