"""The analysis board's behaviour."""

from dataclasses import replace

from engine.annotations import MOST_LINES
from engine.rules import Game, Point
from web.py.analysis import actions, library, views
from web.py.analysis.annotating import AnnotatingScreen
from web.py.analysis.autosave import Autosave
from web.py.analysis.editor import Editor, editor_parts
from web.py.analysis.explorer import Explorer
from web.py.analysis.explorer_views import examples_dialog
from web.py.analysis.game_files import GameFiles
from web.py.analysis.history import History
from web.py.analysis.library_views import name_dialog, name_in
from web.py.analysis.links import link_of
from web.py.analysis.live import LiveAnalysis
from web.py.analysis.marking import Pen
from web.py.analysis.state import AnalysisState
from web.py.board.actions import RESTORE
from web.py.board.picture import Picture
from web.py.board.study import LinkError, Study, TooManyLinesError, TooManyMovesError
from web.py.board.views import preview_prompt
from web.py.board.words import damaged_link_text
from web.py.browser.interface import StorageChange
from web.py.i18n.language import _, ngettext
from web.py.play.screen import PlayScreen
from web.py.shell.app import App
from web.py.shell.errors import RefusalError
from web.py.shell.stepping import Timeline
from web.py.ui.layout import Parts


class AnalysisScreen(AnnotatingScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._play = app.shared(PlayScreen)
        self.study = Study()
        self._history, self._autosave = History(), Autosave(library.Library(app.storage))
        self._live, self._explorer = LiveAnalysis(app), Explorer(app)
        self._engine_on = True
        self._shows_threats = self._explores = self._shows_more_tools = False
        self.game_files = GameFiles(app, lambda: self.study, self._open)
        app.dispatcher.add(self.game_files)
        app.browser.on_storage(self._on_storage)

    @property
    def state(self) -> AnalysisState:
        return AnalysisState(
            self.study,
            self._live.progress,
            self._engine_on,
            self._live.is_thinking,
            self._shows_threats,
            can_restore=self._history.earlier is not None,
            pen=self.pen,
            source=self._explorer.source if self._explores else None,
            findings=self._explorer.findings,
            is_saved=bool(self._autosave.id),
            shows_more_tools=self._shows_more_tools,
            online=self.app.has_server,
        )

    def enter(self, argument: str) -> None:
        self.editor = self.pen = None
        self.app.board.on_right_drag = self.mark_by_drag
        study = shown = self._autosave.catch_up(self.study)
        is_unsaved = not self._autosave.id
        if argument:
            try:
                opened = self._autosave.open(argument)
                study = self._history.open(shown, opened, is_unsaved=is_unsaved)
            except LinkError:
                self.app.overlays.toast(damaged_link_text())
        else:
            game = self._play.local_game.game
            study = self._history.open_game(shown, game, is_unsaved=is_unsaved)
            if study is not shown:
                self._autosave.id = ""
        self._show(study)

    def leave(self) -> None:
        self.app.board.on_right_drag = None
        self._live.follow(None, think=False)
        self._explorer.follow(None)

    def _open(self, study: Study) -> None:
        self.app.router.go(f"analysis/{link_of(study)}")
        if study.game.start.x or study.game.start.o:
            # A position that was set up is the player's own work.
            self._history.source = None

    @RESTORE.handler
    def do_restore(self) -> None:
        if earlier := self._history.earlier:
            self._open(earlier)

    def parts(self) -> Parts:
        board = self.app.board
        prompt = board.preview and preview_prompt(board.preview)
        if self.editor:
            parts = editor_parts(self.editor, prompt)
        else:
            parts = views.analysis_parts(self.state, prompt, zoomed=board.is_zoomed)
        return {"gauge": None, "board": None} | parts

    def picture(self) -> Picture:
        if self.editor:
            return Picture.of(Game.from_board(self.editor.board), self.editor.brush)
        return self.state.picture

    def change(self, study: Study) -> None:
        if study.content != self.study.content:
            try:
                self._autosave.store(study)
            except RefusalError as refusal:
                self.app.overlays.toast(str(refusal), lasting=True)
        self._show(study)

    def _show(self, study: Study) -> None:
        self.study = study
        self.app.router.show_address(self._autosave.address(study))
        self._follow()

    def _follow(self) -> None:
        """The engine and the explorer take turns, and both rest while a position is set up."""
        game = self.study.shown
        board = None if self.editor else game.board
        self._explorer.follow(board if self._explores else None)
        think = self._engine_on and not (self._explores or game.outcome)
        self._live.follow(board, think=think)

    def _on_storage(self, change: StorageChange) -> None:
        is_ours = change.key in (None, f"{library.KEY}.{self._autosave.id}")
        if is_ours and self.app.router.screen is self:
            self._show(self._autosave.catch_up(self.study))
            self.app.render()

    def _try(self, *moves: Point) -> None:
        try:
            self.change(self.study.play(*moves))
        except TooManyLinesError:
            text = ngettext(
                "There is room for {n} line. Delete a variation first.",
                "There is room for {n} lines. Delete a variation first.",
                MOST_LINES,
            )
            self.app.overlays.toast(text.format(n=MOST_LINES))
        except TooManyMovesError:
            self.app.overlays.toast(_("There is no room for more moves. Delete a variation first."))

    def choose(self, point: Point) -> None:
        if self.editor:
            self.editor = self.editor.touch(point)
        elif self.pen:
            self.mark_with(self.pen, point)
        elif not self.study.shown.outcome and self.study.shown.board.is_empty(point):
            self._try(point)

    @actions.CANDIDATE.handler
    def do_candidate(self, move: str) -> None:
        progress = self._live.progress
        for candidate in progress.assessment.analysis.candidates if progress else ():
            if str(candidate.move) == move:
                self._try(*candidate.line)

    def timeline(self) -> Timeline:
        return Timeline(self.study.game, self.study.ply)

    def show_ply(self, ply: int) -> None:
        self.pen = self.pen and Pen(self.pen.shape)
        self._show(self.study.at(ply))

    @actions.VARIATION.handler
    def do_variation(self, line: int) -> None:
        if line < len(self.study.lines):
            self._show(self.study.follow(line))

    @actions.PROMOTE.handler
    def do_promote(self) -> None:
        self.change(self.study.promoted())

    @actions.DELETE_LINE.handler
    def do_delete_line(self) -> None:
        self.app.overlays.open_dialog(views.deletion_dialog)

    @actions.CONFIRM_DELETION.handler
    def do_confirm_deletion(self) -> None:
        self.app.overlays.close_dialog()
        self.change(self.study.without_variation())

    @actions.DELETE_MOVE.handler
    def do_delete_move(self) -> None:
        self.app.overlays.open_dialog(views.move_deletion_dialog)

    @actions.CONFIRM_MOVE_DELETION.handler
    def do_confirm_move_deletion(self) -> None:
        self.app.overlays.close_dialog()
        self.change(self.study.without_move())

    @actions.ENGINE.handler
    def do_engine(self) -> None:
        self._engine_on = not self._engine_on
        self._follow()

    def _switch(
        self, *, threats: bool = False, explores: bool = False, marks: bool = False
    ) -> None:
        """These share the board and the status, so one is on at a time."""
        self._shows_threats, self._explores, self.pen = threats, explores, Pen() if marks else None
        self._follow()

    @actions.THREATS.handler
    def do_threats(self) -> None:
        self._switch(threats=not self._shows_threats)

    @actions.MARK.handler
    def do_mark(self) -> None:
        self._switch(marks=not self.pen)

    @actions.EXPLORE.handler
    def do_explore(self) -> None:
        self._switch(explores=not self._explores)

    @actions.MORE_TOOLS.handler
    def do_more_tools(self) -> None:
        self._shows_more_tools = not self._shows_more_tools

    @actions.SOURCE.handler
    def do_source(self, source: actions.Source) -> None:
        self._explorer.source = source
        self._follow()

    @actions.LOOK_AGAIN.handler
    def do_look_again(self) -> None:
        self._explorer.follow(self.study.shown.board, again=True)

    @actions.KNOWN_MOVE.handler
    def do_known_move(self, move: str) -> None:
        self.choose(Point.parse(move))

    @actions.EXAMPLES.handler
    def do_examples(self) -> None:
        if findings := self._explorer.findings:
            self.app.overlays.open_dialog(lambda: examples_dialog(findings.games))

    @actions.SAVE_STUDY.handler
    def do_save_study(self) -> None:
        name, is_saved = self.study.name, bool(self._autosave.id)
        self.app.overlays.open_dialog(
            lambda: name_dialog(name, is_saved=is_saved, links_to_list=True)
        )

    @actions.NAME_FORM.handler
    def do_name(self, fields: actions.NameFields) -> None:
        study = replace(self.study, name=name_in(fields))
        if self._autosave.id:
            self.change(study)
        else:
            self._autosave.start(study)
            self._show(study)
            self.app.device.persist_storage()
        self.app.overlays.close_dialog()

    @actions.PLAY_ON.handler
    def do_play_on(self) -> None:
        self._play.offer_to_play_from(self.study.shown)

    @actions.EDIT.handler
    def do_edit(self) -> None:
        self.editor = Editor(self.study.shown.board)
        self._follow()

    @actions.CANCEL_EDIT.handler
    def do_cancel_edit(self) -> None:
        self.editor = None
        self._follow()

    @actions.FINISH_EDIT.handler
    def do_finish_edit(self) -> None:
        if self.editor and self.editor.board != self.study.shown.board:
            self.game_files.replace_study(Study.of(Game.from_board(self.editor.board)))
        else:
            self.do_cancel_edit()
