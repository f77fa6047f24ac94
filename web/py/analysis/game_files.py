"""Games in and out of the analysis board."""

from collections.abc import Callable
from functools import partial

from engine import files
from engine.files import GameFileError, Note, Record
from engine.files.decoding import MOST_BYTES
from engine.files.reading import read_text, study_link, text_of
from engine.rules import Game
from web.py.analysis import file_views
from web.py.analysis.actions import (
    GAMES_FROM,
    OPEN,
    OPEN_SIZE,
    OPEN_TEXT,
    PICK_GAME,
    REPLACE_STUDY,
    SAVE,
    SHARE,
    FileFormat,
)
from web.py.analysis.decoder import DECODER, load_decoder
from web.py.analysis.links import link_of, study_of
from web.py.analysis.study_files import imported, picture_of, sgf_of
from web.py.board.drawing import standalone
from web.py.board.study import LinkError, Study
from web.py.board.words import damaged_link_text
from web.py.browser.device_interface import File
from web.py.i18n.language import _
from web.py.shell.app import App
from web.py.shell.downloads import DownloadError
from web.py.shell.errors import RefusalError
from web.py.shell.overlays import DialogView

_QUICK_BYTES = 20_000
_WRITERS: dict[str, Callable[[Game], str]] = {
    "txt": partial(files.write_move_list, always_sized=True),
    "psq": files.write_psq,
}


class GameFiles:
    """Has the actions of its dialogs. A file dropped on any screen opens too."""

    def __init__(self, app: App, study: Callable[[], Study], show: Callable[[Study], None]) -> None:
        self._app, self._study, self._show = app, study, show
        self._records: list[Record | GameFileError] = []
        self._page = 0
        self._waiting: DialogView | None = None
        self._size = file_views.ANY_SIZE
        self._coming: tuple[Study, tuple[Note, ...]] = Study(), ()
        app.document.on_paste(self._on_paste)

    async def open_file(self, file: File) -> None:
        data = await file.read(MOST_BYTES + 1)
        self._forget_size()
        # The first file may wait long for the decoder. Closing this dialog calls it off.
        if must_wait := bool(self._app.code.lacks(DECODER)):
            self._wait()
        try:
            await load_decoder(self._app)
        except DownloadError:
            answer: Callable[[], object] = partial(
                self._ask, self._typed, file_views.offline_text()
            )
        else:
            answer = partial(self._take, data)
        if not must_wait or self._app.overlays.shows(self._waiting):
            self._waiting = None
            answer()

    def _wait(self) -> None:
        self._waiting = self._ask(self._typed, "")
        self._say_busy()

    @property
    def _typed(self) -> str:
        return self._app.document.field_text("game-text")

    def _forget_size(self) -> None:
        """A size holds only while the dialog in which it was chosen is open."""
        if not self._app.overlays.has_dialog:
            self._size = file_views.ANY_SIZE

    def _say_busy(self) -> None:
        self._app.overlays.tell(_("Reading…"))
        self._app.render()

    def _on_paste(self, text: str) -> None:
        if self._app.router.name == "analysis":
            self._take(text)

    def _take(self, data: bytes | str) -> None:
        def read() -> None:
            self._read(data)
            self._app.overlays.toast("")

        self._forget_size()
        # A megabyte of games takes seconds, so the page first says that it is busy.
        if isinstance(data, bytes) or len(data) > _QUICK_BYTES:
            self._say_busy()
        after_paint = self._app.document.after_paint
        after_paint(lambda: after_paint(read))

    def _read(self, data: bytes | str) -> None:
        typed = data if isinstance(data, str) and len(data) <= MOST_BYTES else ""
        try:
            text = text_of(data)
            if link := study_link(text):
                self.replace_study(study_of(link))
                return
            self._records = read_text(text, self._size or None)
        except LinkError:
            self._ask(typed, damaged_link_text())
        except GameFileError as error:
            self._ask(typed, file_views.problem_text(error))
        else:
            if len(self._records) > 1:
                self.do_games_from(0)
            else:
                self.do_pick_game(0)

    def _ask(self, text: str, problem: str) -> DialogView:
        page = self._page if len(self._records) > 1 else None
        view = partial(file_views.open_dialog, text, problem, self._size, page)
        self._app.overlays.open_dialog(view)
        self._app.render()
        return view

    @OPEN.handler
    def do_open(self) -> None:
        self._size = file_views.ANY_SIZE
        self._ask("", "")

    @OPEN_SIZE.handler
    def do_open_size(self, size: int) -> None:
        self._size = size
        if self._app.overlays.shows(self._waiting):
            self._wait()
        else:
            self._ask(self._typed, "")

    @OPEN_TEXT.handler
    def do_open_text(self) -> None:
        self._take(self._typed)

    @GAMES_FROM.handler
    def do_games_from(self, first: int) -> None:
        self._page = first
        self._app.overlays.open_dialog(lambda: file_views.games_dialog(self._records, first))

    @PICK_GAME.handler
    def do_pick_game(self, number: int) -> None:
        record = self._records[number]
        if isinstance(record, Record):
            self.replace_study(*imported(record))

    def replace_study(self, study: Study, notes: tuple[Note, ...] = ()) -> None:
        """Asks first, if the board has variations, comments or marks."""
        self._coming = study, notes
        if self._study().is_more_than_a_game:
            self._app.overlays.open_dialog(file_views.replacement_dialog)
        else:
            self.do_replace_study()

    @REPLACE_STUDY.handler
    def do_replace_study(self) -> None:
        study, notes = self._coming
        self._show(study)
        if notes:
            self._app.overlays.open_dialog(lambda: file_views.notes_dialog(notes))

    @SHARE.handler
    def do_share(self) -> None:
        address = self._app.router.full_address(f"analysis/{link_of(self._study())}")
        self._app.overlays.open_dialog(lambda: file_views.share_dialog(address))

    @SAVE.handler
    async def do_save(self, kind: FileFormat) -> None:
        study = self._study()
        if kind == "png":
            settings = self._app.preferences.settings
            numbers, squares = settings.numbers == "on", settings.grid == "squares"
            drawing = standalone(picture_of(study), numbers=numbers, squares=squares)
            await self._app.device.save_png("caro.png", drawing)
            return
        try:
            text = sgf_of(study) if kind == "sgf" else _WRITERS[kind](study.game)
        except GameFileError as error:
            raise RefusalError(file_views.problem_text(error)) from None
        self._app.device.save_text(f"caro.{kind}", text)
        if kind != "sgf" and study.is_more_than_a_game:
            self._app.overlays.tell(
                _("This file has only the current line. SGF keeps variations, comments and marks.")
            )
