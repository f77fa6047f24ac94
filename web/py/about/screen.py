"""The screens at `#/about`, `#/privacy` and `#/conduct`."""

import htpy as h

from web.py.about.views import LICENCES, PAGES, about_links
from web.py.shell.screen import Screen
from web.py.shell.settings_dialog import strangers_button
from web.py.ui.layout import Parts


def _link(name: str) -> str:
    return name if name == LICENCES else f"#/{name}"


class AboutScreen(Screen):
    def parts(self) -> Parts:
        name = self.app.router.name
        page = PAGES[name](self.app.site, _link)
        shield = self.app.has_server and name != "about" and strangers_button()
        prose = h.div(".prose")[h.h1[page.title], h.p[page.summary], shield, page.content]
        return {"page": [prose, about_links(_link)]}
