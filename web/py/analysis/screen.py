"""The analysis board's behaviour."""

from dataclasses import replace

import js

from engine.rules import Board, Game, Point
from web.py.analysis.editor import EditingScreen, Editor, editor_parts, offer_puzzle
from web.py.analysis.exchange import Exchange, damaged_link_text
from web.py.analysis.history import History
from web.py.analysis.study import MOST_LINES, LinkError, Study, TooManyLinesError
from web.py.analysis.views import Bench, analysis_parts, deletion_dialog
from web.py.board.picture import Picture
from web.py.board.views import preview_prompt
from web.py.language import ngettext
from web.py.play.screen import PlayScreen
from web.py.shell.app import App
from web.py.shell.views import Parts


class AnalysisScreen(EditingScreen):
    name = "analysis"

    def __init__(self, app: App, play: PlayScreen) -> None:
        super().__init__(app)
        self._play = play
        self.bench = Bench()
        self._history = History()
        self.exchange = Exchange(app, lambda: self.study, self._open)
        app.add_actions(self.exchange)

    @property
    def study(self) -> Study:
        return self.bench.study

    def enter(self, argument: str) -> None:
        study, self.editor = self.study, None
        if argument:
            try:
                study = self._history.open(study, Study.from_link(argument))
            except LinkError:
                self.app.notify(damaged_link_text())
        else:
            study = self._history.open_game(study, self._play.sitting.game)
        self.bench = replace(self.bench, can_restore=self._history.earlier is not None)
        self._change(study)

    def _open(self, study: Study) -> None:
        self.app.go(f"analysis/{study.link()}")
        if study.game.start.x or study.game.start.o:
            # A position that was set up is the player's own work.
            self._history.source = None

    def do_restore(self, _value: str) -> None:
        if earlier := self._history.earlier:
            self._open(earlier)

    def parts(self) -> Parts:
        board = self.app.board
        prompt = board.preview and preview_prompt(board.preview)
        if self.editor:
            parts = editor_parts(self.editor, prompt)
        else:
            parts = analysis_parts(self.bench, prompt, zoomed=board.is_zoomed)
            parts = offer_puzzle(parts, online=bool(js.caro.server))
        return {"gauge": None, "board": None} | parts

    def picture(self) -> Picture:
        if self.editor:
            return Picture.of(Game.from_board(self.editor.board), self.editor.brush)
        return self.bench.picture

    def _change(self, study: Study) -> None:
        self.stop_work()
        thinking = self.bench.engine_on and not study.shown.outcome
        self.bench = replace(self.bench, study=study, assessment=None, thinking=thinking)
        self.app.show_address(f"analysis/{study.link()}")
        if thinking:
            self.start_work(self._assess(study.shown.board))

    async def _assess(self, board: Board) -> None:
        glance = await self.app.computer.assess(board, deep=False)
        self.bench = replace(self.bench, assessment=glance)
        self.app.render()
        best = glance if glance.analysis.proof else await self.app.computer.assess(board, deep=True)
        self.bench = replace(self.bench, assessment=best, thinking=False)

    def work_failed(self) -> None:
        self.bench = replace(self.bench, thinking=False)

    def _try(self, *moves: Point) -> None:
        try:
            self._change(self.study.play(*moves))
        except TooManyLinesError:
            text = ngettext(
                "There is room for {n} line. Delete a variation first.",
                "There is room for {n} lines. Delete a variation first.",
                MOST_LINES,
            )
            self.app.notify(text.format(n=MOST_LINES))

    def choose(self, point: Point) -> None:
        if self.editor:
            self.editor = self.editor.touch(point)
        elif not self.study.shown.outcome and self.study.shown.board.is_empty(point):
            self._try(point)

    def do_candidate(self, move: str) -> None:
        for candidate in self.bench.assessment.analysis.candidates if self.bench.assessment else ():
            if str(candidate.move) == move:
                self._try(*candidate.line)

    def do_view(self, ply: str) -> None:
        self._change(self.study.at(int(ply)))

    def do_step(self, step: str) -> None:
        self._change(self.study.at(self.study.ply + int(step)))

    def do_line(self, line: str) -> None:
        self._change(self.study.follow(int(line)))

    def do_delete_line(self, _value: str) -> None:
        self.app.open_dialog(deletion_dialog)

    def do_confirm_deletion(self, _value: str) -> None:
        self.app.close_dialog()
        self._change(self.study.without_variation())

    def do_engine(self, _value: str) -> None:
        self.bench = replace(self.bench, engine_on=not self.bench.engine_on)
        self._change(self.study)

    def do_threats(self, _value: str) -> None:
        self.bench = replace(self.bench, shows_threats=not self.bench.shows_threats)

    def do_review(self, _value: str) -> None:
        self.app.go(f"review/{Study.of(self.study.game).link()}")

    def do_compose(self, _value: str) -> None:
        self.app.go(f"compose/{Study.of(self.study.game).at(self.study.ply).link()}")

    def do_play_on(self, _value: str) -> None:
        self._play.offer_to_play_from(self.study.shown)

    def do_edit(self, _value: str) -> None:
        self.stop_work()
        self.editor = Editor(self.study.shown.board)

    def do_cancel_edit(self, _value: str) -> None:
        self.editor = None
        self._change(self.study)

    def do_finish_edit(self, _value: str) -> None:
        if self.editor and self.editor.board != self.study.shown.board:
            self.exchange.replace_study(Study.of(Game.from_board(self.editor.board)))
        else:
            self.do_cancel_edit("")
