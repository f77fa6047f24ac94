"""Games in and out of the analysis board."""

from collections.abc import Callable

from engine import files
from engine.files import GameFileError, Note, Record
from engine.files.decoding import MOST_BYTES
from web.py.analysis import file_views
from web.py.analysis.actions import (
    GAMES_FROM,
    OPEN,
    OPEN_TEXT,
    PICK_GAME,
    REPLACE_STUDY,
    SAVE,
    SHARE,
    FileFormat,
)
from web.py.analysis.links import link_of, study_of
from web.py.analysis.study_files import imported, picture_of, sgf_of
from web.py.board.drawing import standalone
from web.py.board.study import LinkError, Study
from web.py.board.words import damaged_link_text
from web.py.browser.device_interface import File
from web.py.i18n.language import _
from web.py.shell.app import App
from web.py.shell.errors import RefusalError

_QUICK_BYTES = 20_000
_WRITERS = {"txt": files.write_move_list, "psq": files.write_psq}


class GameFiles:
    """Has the actions of its dialogs. A file dropped on any screen opens too."""

    def __init__(self, app: App, study: Callable[[], Study], show: Callable[[Study], None]) -> None:
        self._app, self._study, self._show = app, study, show
        self._records: list[Record] = []
        self._coming: tuple[Study, tuple[Note, ...]] = Study(), ()
        app.document.on_paste(self._on_paste)

    async def open_file(self, file: File) -> None:
        self._take(await file.read(MOST_BYTES + 1))

    def _on_paste(self, text: str) -> None:
        if self._app.router.name == "analysis":
            self._take(text)

    def _take(self, data: bytes | str) -> None:
        def read() -> None:
            self._read(data)
            self._app.overlays.toast("")

        # A megabyte of games takes seconds, so the page first says that it is busy.
        self._app.overlays.toast(_("Reading…") if len(data) > _QUICK_BYTES else "")
        after_paint = self._app.document.after_paint
        after_paint(lambda: after_paint(read))

    def _read(self, data: bytes | str) -> None:
        text = data if isinstance(data, str) else ""
        try:
            if "#/" in text and text.strip().startswith("http"):
                self.replace_study(study_of(text.strip().rpartition("/")[2]))
                return
            self._records = files.read_games(data)
        except (GameFileError, LinkError) as error:
            problem = (
                damaged_link_text()
                if isinstance(error, LinkError)
                else file_views.problem_text(error)
            )
            kept = text if len(text) <= MOST_BYTES else ""
            self._app.overlays.open_dialog(lambda: file_views.open_dialog(kept, problem))
            return
        if len(self._records) > 1:
            self.do_games_from(0)
        else:
            self.do_pick_game(0)

    @OPEN.handler
    def do_open(self) -> None:
        self._app.overlays.open_dialog(lambda: file_views.open_dialog("", ""))

    @OPEN_TEXT.handler
    def do_open_text(self) -> None:
        self._take(self._app.document.field_text("game-text"))

    @GAMES_FROM.handler
    def do_games_from(self, first: int) -> None:
        self._app.overlays.open_dialog(lambda: file_views.games_dialog(self._records, first))

    @PICK_GAME.handler
    def do_pick_game(self, number: int) -> None:
        self.replace_study(*imported(self._records[number]))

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
