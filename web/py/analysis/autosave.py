"""Keeps the study on the board and its saved copy the same, whichever tab changes it."""

from contextlib import suppress
from urllib.parse import parse_qs

from web.py.analysis.library import Library
from web.py.analysis.links import link_of, study_of
from web.py.board.study import LinkError, Study
from web.py.i18n.language import _
from web.py.shell.errors import RefusalError


def saved_address(id: str, link: str) -> str:
    """It has the whole study too, so that it opens on any device."""
    return f"analysis/{link}&saved={id}" if id else f"analysis/{link}"


class Autosave:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.id = ""
        """Of the study on the board. Empty while that is not saved."""
        self._seen = ""

    def address(self, study: Study) -> str:
        return saved_address(self.id, link_of(study))

    def open(self, link: str) -> Study:
        """A saved study opens as it now is, however old the address. Raises `LinkError`."""
        study, id = study_of(link), parse_qs(link).get("saved", [""])[0]
        self.id, self._seen = id, link_of(study)
        return self.catch_up(study)

    def catch_up(self, shown: Study) -> Study:
        """With another tab, which may have changed the study or deleted it."""
        if saved := self._library.get(self.id):
            if saved.link == self._seen:
                return shown
            with suppress(LinkError):
                study, self._seen = study_of(saved.link), saved.link
                return study.at_place_of(shown)
        self.id = ""
        return shown

    def start(self, study: Study) -> None:
        self.id, self._seen = self._library.add(study), link_of(study)

    def store(self, study: Study) -> None:
        """Raises `RefusalError` with what the player must know. The study is never lost by it."""
        id, self.id = self.id, ""
        if not (saved := self._library.get(id)):
            return
        if saved.link != self._seen:
            self.start(study)
            raise RefusalError(_("Another tab changed this study, so yours is saved as a copy."))
        self._library.put(id, study)
        self.id, self._seen = id, link_of(study)
