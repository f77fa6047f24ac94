"""Games in and out of the analysis board."""

from collections.abc import Callable

import js

from engine import files
from engine.files import GameFileError, Note, Record
from engine.files.decoding import MOST_BYTES
from web.py.analysis import file_views
from web.py.analysis.study import LinkError, Study
from web.py.board.drawing import standalone
from web.py.board.picture import Picture
from web.py.browser import dom, transfer
from web.py.language import _
from web.py.shell.app import App
from web.py.shell.screen import RefusalError

_QUICK_BYTES = 20_000
_WRITERS = {"txt": files.write_move_list, "psq": files.write_psq, "sgf": files.write_sgf}


def damaged_link_text() -> str:
    return _("This link is damaged, or needs a newer version of Caro.")


class Exchange:
    """Has the actions of its dialogs. A file dropped on any screen opens too."""

    def __init__(self, app: App, study: Callable[[], Study], show: Callable[[Study], None]) -> None:
        self._app, self._study, self._show = app, study, show
        self._records: list[Record] = []
        self._coming: tuple[Study, tuple[Note, ...]] = Study(), ()
        dom.listen(js.document, "paste", self._on_paste)

    async def open_file(self, file: dom.Element) -> None:
        self._take(await transfer.read_start(file, MOST_BYTES + 1))

    def _on_paste(self, event: dom.Event) -> None:
        if self._app.screen.name == "analysis" and not event.target.closest("input, textarea"):
            self._take(event.clipboardData.getData("text"))

    def _take(self, data: bytes | str) -> None:
        def read() -> None:
            self._read(data)
            self._app.notify("")

        # A megabyte of games takes seconds, so the page first says that it is busy.
        self._app.notify(_("Reading…") if len(data) > _QUICK_BYTES else "")
        dom.after_paint(lambda: dom.after_paint(read))

    def _read(self, data: bytes | str) -> None:
        text = data if isinstance(data, str) else ""
        try:
            if "#/" in text and text.strip().startswith("http"):
                self.replace_study(Study.from_link(text.strip().rpartition("/")[2]))
                return
            self._records = files.read_games(data)
        except (GameFileError, LinkError) as error:
            problem = (
                damaged_link_text()
                if isinstance(error, LinkError)
                else file_views.problem_text(error)
            )
            kept = text if len(text) <= MOST_BYTES else ""
            self._app.open_dialog(lambda: file_views.open_dialog(kept, problem))
            return
        if len(self._records) > 1:
            self.do_games_from("0")
        else:
            self.do_pick_game("0")

    def do_open(self, _value: str) -> None:
        self._app.open_dialog(lambda: file_views.open_dialog("", ""))

    def do_open_text(self, _value: str) -> None:
        self._take(dom.by_id("game-text").value)

    def do_games_from(self, first: str) -> None:
        self._app.open_dialog(lambda: file_views.games_dialog(self._records, int(first)))

    def do_pick_game(self, number: str) -> None:
        record = self._records[int(number)]
        self.replace_study(Study.of(record.game), record.notes)

    def replace_study(self, study: Study, notes: tuple[Note, ...] = ()) -> None:
        """Asks first, if the board has variations."""
        self._coming = study, notes
        if len(self._study().lines) > 1:
            self._app.open_dialog(file_views.replacement_dialog)
        else:
            self.do_replace_study("")

    def do_replace_study(self, _value: str) -> None:
        study, notes = self._coming
        self._show(study)
        if notes:
            self._app.open_dialog(lambda: file_views.notes_dialog(notes))

    def do_share(self, _value: str) -> None:
        address = self._app.full_address(f"analysis/{self._study().link()}")
        self._app.open_dialog(lambda: file_views.share_dialog(address))

    async def do_save(self, kind: str) -> None:
        study = self._study()
        if kind == "png":
            await transfer.save_png("caro.png", standalone(Picture.of(study.shown)))
            return
        try:
            transfer.save_text(f"caro.{kind}", _WRITERS[kind](study.game))
        except GameFileError as error:
            raise RefusalError(file_views.problem_text(error)) from None
