"""The puzzle editor, at `#/compose`. The address carries the position, as that of analysis does."""

from backend.wire.errors import ErrorCode
from backend.wire.profiles import GamePage
from backend.wire.puzzles import SOLVER_SECONDS
from engine.rules import Board, Game, Point
from puzzles.identity import puzzle_id
from puzzles.survey import Flaw
from web.py.analysis.editor import EditingScreen, Editor
from web.py.board.picture import Picture
from web.py.board.study import LinkError, Study
from web.py.board.views import preview_prompt, stepper
from web.py.board.words import damaged_link_text
from web.py.community import draft
from web.py.community.actions import FROM_GAME, MY_GAMES, PUBLISH, PUBLISH_FORM, TitleFields
from web.py.community.draft import Finding
from web.py.community.puzzle import PuzzleScreen
from web.py.i18n.language import _
from web.py.online.api import ApiError
from web.py.online.session import Session
from web.py.play.screen import PlayScreen
from web.py.shell.app import App
from web.py.shell.events import PuzzlePublished
from web.py.shell.stepping import Timeline
from web.py.sign_in.prompt import SignInPrompt
from web.py.ui.layout import Parts

# Where to see the puzzle that another is a duplicate of.
_ORIGINALS = {ErrorCode.ALREADY_SHIPPED: "puzzles/id", ErrorCode.ALREADY_PUBLISHED: "puzzle"}


class ComposeScreen(EditingScreen):
    editor: Editor

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._session, self._sign_in = app.shared(Session), app.shared(SignInPrompt)
        # The game that the position came from, which can still be stepped through.
        self._source = Study()
        self.editor = Editor(Board())
        self._finding = Finding()

    def enter(self, argument: str) -> None:
        if not argument:
            self.edit(self.editor)
            return
        try:
            self._start_from(Study.from_link(argument))
        except LinkError:
            self.app.overlays.toast(damaged_link_text())
            self.edit(self.editor)

    def _start_from(self, study: Study) -> None:
        self._source = Study.of(study.game).at(study.ply)
        self.edit(Editor(study.shown.board, self.editor.brush))

    def edit(self, editor: Editor) -> None:
        self.editor, board = editor, editor.board
        unchanged = board == self._source.shown.board
        study = self._source if unchanged else Study.of(Game.from_board(board))
        self.app.router.show_address(f"compose/{study.link()}")
        self.stop_work()
        self._finding = Finding(final=not board.x and not board.o)
        if not self._finding.final:
            self.start_work(self._survey(board))

    async def _survey(self, board: Board) -> None:
        found = await self.app.computer.glance(board)
        if found not in (Flaw.ALREADY_OVER, Flaw.NO_WIN):
            # The survey has more work to spend.
            self._finding = Finding(None if found is Flaw.TOO_DEEP else found)
            self.app.render()
            found = await self.app.computer.survey(board)
        self._finding = Finding(found, final=True)

    def work_failed(self) -> None:
        self._finding = Finding(final=True)

    def parts(self) -> Parts:
        board, source = self.app.board, self._source
        prompt = board.preview and preview_prompt(board.preview)
        steps = stepper(source.ply, len(source.game.moves), zoomed=board.is_zoomed)
        return draft.draft_parts(self.editor, self._finding, prompt, steps)

    def picture(self) -> Picture:
        return draft.draft_picture(self.editor, self._finding)

    def choose(self, point: Point) -> None:
        self.edit(self.editor.touch(point))

    def do_clear(self) -> None:
        self._start_from(Study.of(Game.new(self.editor.board.size)))

    def timeline(self) -> Timeline:
        return Timeline(self._source.game, self._source.ply)

    def show_ply(self, ply: int) -> None:
        self._start_from(self._source.at(ply))

    @MY_GAMES.handler
    async def do_my_games(self) -> None:
        game, me = self.app.shared(PlayScreen).local_game.game, await self._session.whoami()
        here = Study.of(game).link() if game.moves else None
        games = (await self._session.api.get(f"games?user={me.id}", GamePage)).games if me else ()
        if self.app.router.screen is self:
            self.app.overlays.open_dialog(
                lambda: draft.games_dialog(here, games, me.id if me else None)
            )

    @FROM_GAME.handler
    def do_from_game(self, link: str) -> None:
        study = Study.from_link(link)
        self.app.overlays.close_dialog()
        self._start_from(study.at(study.ply - 1) if study.game.outcome else study)

    @PUBLISH.handler
    async def do_publish(self) -> None:
        async def ask_for_title() -> None:
            self.app.overlays.open_dialog(draft.publish_dialog)

        await self._sign_in.then(ask_for_title)

    @PUBLISH_FORM.handler
    async def submit_publish(self, fields: TitleFields) -> None:
        board = self.editor.board
        self.app.overlays.tell(_("The server is proving the puzzle. This can take a minute."))
        try:
            wish = draft.new_puzzle(fields.title, board)
            await self._session.api.send("POST", "puzzles", wish, longer_by=SOLVER_SECONDS)
        except ApiError as error:
            if error.code not in _ORIGINALS:
                raise
            reason, route = str(error), f"{_ORIGINALS[error.code]}/{puzzle_id(board)}"
            self.app.overlays.open_dialog(lambda: draft.duplicate_dialog(reason, route))
        else:
            self._celebrate(board)

    def _celebrate(self, board: Board) -> None:
        puzzle, text = puzzle_id(board), _("Your puzzle is published!")
        if self.app.router.screen is self and self.editor.board == board:
            self.do_clear()
            self.app.router.go(f"puzzle/{puzzle}")
            self.app.shared(PuzzleScreen).offer_link(text)
        else:
            self.app.overlays.toast(text, f"puzzle/{puzzle}")
        self.app.publish(PuzzlePublished(puzzle))
