"""A finished game's page, at `#/game/ID`. `#/game/local` is the game on the Play screen."""

from contextlib import suppress
from urllib.parse import quote

import htpy as h

from backend.wire.profiles import FinishedGame
from engine.rules import Game, Side
from web.py.board.picture import Picture
from web.py.history.actions import REPORT_GAME, SHARE_GAME
from web.py.history.entries import Entry
from web.py.history.game_views import game_parts, no_such_game
from web.py.history.sharing import GameSharing
from web.py.history.store import GameHistory, PastGame, replayed
from web.py.moderation.reporting import ReportDialog
from web.py.online.api import ApiError
from web.py.online.session import Session
from web.py.play.screen import PlayScreen
from web.py.shell.app import App
from web.py.shell.errors import RefusalError
from web.py.shell.retry import retry
from web.py.shell.stepping import SteppingScreen, Timeline
from web.py.ui.controls import loading
from web.py.ui.layout import Parts

_RETRY_SECONDS = 4


class GameScreen(SteppingScreen):
    _entry: Entry
    _past: PastGame

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._history, self._sharing = app.shared(GameHistory), app.shared(GameSharing)
        self._id, self._ply = "", 0
        self._is_shown = self._is_loading = self._shares = False
        self._problem = ""

    def enter(self, argument: str) -> None:
        self._id, _slash, more = argument.partition("/")
        self._shares, self._is_shown, self._problem = more == "share", False, ""
        if self._id == "local":
            entry = self._history.entry_of(self.app.shared(PlayScreen).local_game)
            self._id = entry.id if entry else ""
        else:
            entry = self._history.games.find(self._id)
        self._is_loading = not entry and self.app.has_server and self._id.isalnum()
        if entry:
            self._show(entry)
        elif self._is_loading:
            self.start_work(self._load())

    @property
    def _is_private(self) -> bool:
        return self._id.startswith("L")

    def refresh(self) -> None:
        """A private game must not stay on show for the next person at the device."""
        if self._is_private and self._is_shown != bool(self._history.games.find(self._id)):
            self.stop_work()
            self.app.overlays.close_dialog()
            self.enter(self._id)
            self.app.renderer.mount_screen()

    async def _load(self) -> None:
        with suppress(ApiError):
            if entry := await retry(self._fetch, _RETRY_SECONDS, on_error=self._show_error):
                self._show(entry)
        self._is_loading = False
        # A board needs other regions than a message does.
        self.app.renderer.mount_screen()

    async def _fetch(self) -> Entry | None:
        session = self.app.shared(Session)
        if self._is_private:
            await self._history.sync_now(session, look_around=True)
            return self._history.games.find(self._id)
        game = await session.api.get(f"games/{quote(self._id)}", FinishedGame)
        sides = {game.x.user.id: Side.X, game.o.user.id: Side.O}
        return Entry.of_online(game, sides.get(me.id) if (me := await session.whoami()) else None)

    def _show_error(self, error: RefusalError) -> None:
        self._problem = str(error) if error.may_pass else ""
        self.app.render()

    def _show(self, entry: Entry) -> None:
        if past := replayed(entry):
            self._entry, self._past, self._ply = entry, past, len(past.game.moves)
            self._is_shown = True
            self.app.router.show_address(f"game/{entry.id}")
            if self._shares:
                self.do_share()

    def parts(self) -> Parts:
        if self._is_shown:
            zoomed, online = self.app.board.is_zoomed, self.app.has_server
            return game_parts(self._entry, self._past.game, self._ply, zoomed=zoomed, online=online)
        if not self._is_loading:
            return {"page": no_such_game(is_private=self._is_private)}
        return {"page": h.p(".banner", role="alert")[self._problem] if self._problem else loading()}

    def picture(self) -> Picture | None:
        if not self._is_shown:
            return None
        return Picture.of(self._past.game.until(self._ply), tells_threats=True)

    def timeline(self) -> Timeline:
        return Timeline(self._past.game, self._ply)

    def show_ply(self, ply: int) -> None:
        self._ply = ply

    def my_side(self) -> Side | None:
        return self._entry.side

    def opening_stones(self) -> int:
        return self._entry.opening_stones

    def entry_with(self, game: Game) -> Entry | None:
        """The game that was last on show, or else a recent one, if it has these moves."""
        is_kept = self._is_shown and (not self._is_private or self._history.games.find(self._id))
        if is_kept and self._past.game == game:
            return self._entry
        return self._history.entry_with(game)

    @REPORT_GAME.handler
    async def do_report(self) -> None:
        await self.app.shared(ReportDialog).open(*self._entry.others, game=self._entry.id)

    @SHARE_GAME.handler
    def do_share(self) -> None:
        self._sharing.open(self._entry, self._past.game)
