"""The studies that are saved on this device.

Each has a key of its own, so that a change to one cannot undo another tab's change to another.
"""

import time
from dataclasses import replace
from random import SystemRandom

from msgspec import Struct

from web.py.analysis.links import link_of, study_of
from web.py.board.study import Study
from web.py.i18n.language import _
from web.py.shell.errors import RefusalError
from web.py.storage.saved import LimitedStorage, Saved, Storage

KEY = "caro.studies"
MOST_STUDIES = 200
# In characters. Studies never take the last of the storage, where a game must have room to go on.
RESERVE = 50_000


class _Index(Struct, frozen=True):
    ids: tuple[str, ...] = ()


class SavedStudy(Struct, frozen=True):
    """`link` is the whole study. The rest is for the list, which then need not decode it."""

    link: str = ""
    name: str = ""
    size: int = 0
    moves: int = 0
    changed_at: float = 0


class Library:
    def __init__(self, storage: Storage) -> None:
        self._storage, self._index = storage, Saved(storage, KEY, _Index)

    def all(self) -> dict[str, SavedStudy]:
        """By id, the last changed first."""
        found = [(id, saved) for id in self._index.load().ids if (saved := self.get(id))]
        return dict(sorted(found, key=lambda pair: -pair[1].changed_at))

    def get(self, id: str) -> SavedStudy | None:
        saved = self._slot(id).load() if id.isalnum() else None
        return saved if saved and saved.link else None

    def add(self, study: Study) -> str:
        """Gives its id. Raises `RefusalError`, as `put` does."""
        if len(self.all()) >= MOST_STUDIES:
            raise RefusalError(_("There is no room for more studies. Delete one first."))
        id = f"{SystemRandom().getrandbits(48):012x}"
        self.put(id, study)
        return id

    def put(self, id: str, study: Study) -> None:
        link, old = link_of(study), self.get(id)
        growth = len(link) - len(old.link if old else "")
        limited = self._storage if isinstance(self._storage, LimitedStorage) else None
        if growth > 0 and limited and not limited.has_room(growth + RESERVE):
            raise RefusalError(
                _("This browser has no room to save the study. Use Share to save it as a file.")
            )
        size, moves = study.game.size, len(study.lines[0].moves)
        self._slot(id).save(SavedStudy(link, study.name, size, moves, time.time()))
        if id not in self._index.load().ids:
            self._index.change(lambda index: _Index((*index.ids, id)))

    def rename(self, id: str, name: str) -> None:
        if saved := self.get(id):
            self.put(id, replace(study_of(saved.link), name=name))

    def delete(self, id: str) -> None:
        self._slot(id).remove()
        self._index.change(lambda index: _Index(tuple(each for each in index.ids if each != id)))

    def _slot(self, id: str) -> Saved[SavedStudy]:
        return Saved(self._storage, f"{KEY}.{id}", SavedStudy)
