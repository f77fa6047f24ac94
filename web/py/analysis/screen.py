"""The analysis board's behaviour."""

from dataclasses import replace

from engine.rules import Board, Game, Point
from web.py.analysis.actions import (
    CANCEL_EDIT,
    CANDIDATE,
    CONFIRM_DELETION,
    DELETE_LINE,
    EDIT,
    ENGINE,
    FINISH_EDIT,
    PLAY_ON,
    THREATS,
    VARIATION,
)
from web.py.analysis.editor import EditingScreen, Editor, editor_parts
from web.py.analysis.game_files import GameFiles
from web.py.analysis.history import History
from web.py.analysis.views import AnalysisState, analysis_parts, deletion_dialog
from web.py.board.actions import RESTORE
from web.py.board.picture import Picture
from web.py.board.study import MOST_LINES, LinkError, Study, TooManyLinesError
from web.py.board.views import offer_puzzle, preview_prompt
from web.py.board.words import damaged_link_text
from web.py.i18n.language import ngettext
from web.py.play.screen import PlayScreen
from web.py.shell.app import App
from web.py.shell.stepping import Timeline
from web.py.ui.layout import Parts


class AnalysisScreen(EditingScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._play = app.shared(PlayScreen)
        self.state = AnalysisState()
        self._history = History()
        self.game_files = GameFiles(app, lambda: self.study, self._open)
        app.dispatcher.add(self.game_files)

    @property
    def study(self) -> Study:
        return self.state.study

    def enter(self, argument: str) -> None:
        study, self.editor = self.study, None
        if argument:
            try:
                study = self._history.open(study, Study.from_link(argument))
            except LinkError:
                self.app.overlays.toast(damaged_link_text())
        else:
            study = self._history.open_game(study, self._play.local_game.game)
        self.state = replace(self.state, can_restore=self._history.earlier is not None)
        self._change(study)

    def _open(self, study: Study) -> None:
        self.app.router.go(f"analysis/{study.link()}")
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
            parts = analysis_parts(self.state, prompt, zoomed=board.is_zoomed)
            parts = offer_puzzle(parts, online=self.app.has_server)
        return {"gauge": None, "board": None} | parts

    def picture(self) -> Picture:
        if self.editor:
            return Picture.of(Game.from_board(self.editor.board), self.editor.brush)
        return self.state.picture

    def _change(self, study: Study) -> None:
        self.stop_work()
        thinking = self.state.engine_on and not study.shown.outcome
        self.state = replace(self.state, study=study, assessment=None, thinking=thinking)
        self.app.router.show_address(f"analysis/{study.link()}")
        if thinking:
            self.start_work(self._assess(study.shown.board))

    async def _assess(self, board: Board) -> None:
        glance = await self.app.computer.assess(board, deep=False)
        self.state = replace(self.state, assessment=glance)
        self.app.render()
        best = glance if glance.analysis.proof else await self.app.computer.assess(board, deep=True)
        self.state = replace(self.state, assessment=best, thinking=False)

    def work_failed(self) -> None:
        self.state = replace(self.state, thinking=False)

    def _try(self, *moves: Point) -> None:
        try:
            self._change(self.study.play(*moves))
        except TooManyLinesError:
            text = ngettext(
                "There is room for {n} line. Delete a variation first.",
                "There is room for {n} lines. Delete a variation first.",
                MOST_LINES,
            )
            self.app.overlays.toast(text.format(n=MOST_LINES))

    def choose(self, point: Point) -> None:
        if self.editor:
            self.editor = self.editor.touch(point)
        elif not self.study.shown.outcome and self.study.shown.board.is_empty(point):
            self._try(point)

    @CANDIDATE.handler
    def do_candidate(self, move: str) -> None:
        for candidate in self.state.assessment.analysis.candidates if self.state.assessment else ():
            if str(candidate.move) == move:
                self._try(*candidate.line)

    def timeline(self) -> Timeline:
        return Timeline(self.study.game, self.study.ply)

    def show_ply(self, ply: int) -> None:
        self._change(self.study.at(ply))

    @VARIATION.handler
    def do_variation(self, line: int) -> None:
        self._change(self.study.follow(line))

    @DELETE_LINE.handler
    def do_delete_line(self) -> None:
        self.app.overlays.open_dialog(deletion_dialog)

    @CONFIRM_DELETION.handler
    def do_confirm_deletion(self) -> None:
        self.app.overlays.close_dialog()
        self._change(self.study.without_variation())

    @ENGINE.handler
    def do_engine(self) -> None:
        self.state = replace(self.state, engine_on=not self.state.engine_on)
        self._change(self.study)

    @THREATS.handler
    def do_threats(self) -> None:
        self.state = replace(self.state, shows_threats=not self.state.shows_threats)

    @PLAY_ON.handler
    def do_play_on(self) -> None:
        self._play.offer_to_play_from(self.study.shown)

    @EDIT.handler
    def do_edit(self) -> None:
        self.stop_work()
        self.editor = Editor(self.study.shown.board)

    @CANCEL_EDIT.handler
    def do_cancel_edit(self) -> None:
        self.editor = None
        self._change(self.study)

    @FINISH_EDIT.handler
    def do_finish_edit(self) -> None:
        if self.editor and self.editor.board != self.study.shown.board:
            self.game_files.replace_study(Study.of(Game.from_board(self.editor.board)))
        else:
            self.do_cancel_edit()
