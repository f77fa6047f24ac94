"""Every screen, each made when it is first opened.

`NAME_screen` makes the one at `#/NAME`. What it imports is downloaded only then:
`builder/bundles.py` reads this file to see what that is.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from web.py.account.gate import Gate
from web.py.browser import dom, transfer
from web.py.community.tries import Tries
from web.py.lobby.new_room import RoomMaker
from web.py.moderation.person import PersonMenu
from web.py.notices.daily import watch_daily
from web.py.online.server import Server
from web.py.play.screen import PlayScreen
from web.py.progress.locker import Lockers
from web.py.progress.practice import PracticeStore
from web.py.progress.sync import Sync
from web.py.progress.tabs import follow_tabs
from web.py.puzzles.notebook import Notebook
from web.py.quests.screen import QuestsScreen
from web.py.shell.app import App
from web.py.shell.screen import Screen

if TYPE_CHECKING:
    from web.py.analysis.screen import AnalysisScreen
    from web.py.community.puzzle import PuzzleScreen
    from web.py.community.screen import CommunityScreen


class Screens:
    """Those that need no server."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._practice = PracticeStore(Lockers(app.storage))
        follow_tabs(app, self._practice)
        # These follow what the player does on any screen.
        self.play_screen = PlayScreen(app, self._practice)
        self.quests_screen = QuestsScreen(app, self._practice.lockers)
        self._notebook = Notebook(self._practice)
        transfer.watch_files(lambda file: app.spawn("open a file", self._open_file(file)))

    async def _open_file(self, file: dom.Element) -> None:
        await self._app.code.fetch("analysis")
        await self.analysis_screen.exchange.open_file(file)

    @cached_property
    def analysis_screen(self) -> AnalysisScreen:
        from web.py.analysis.screen import AnalysisScreen

        return AnalysisScreen(self._app, self.play_screen)

    @cached_property
    def review_screen(self) -> Screen:
        from web.py.review.screen import ReviewScreen

        return ReviewScreen(self._app, self.play_screen)

    @cached_property
    def rules_screen(self) -> Screen:
        from web.py.rules.screen import RulesScreen

        return RulesScreen(self._app)

    @cached_property
    def puzzles_screen(self) -> Screen:
        from web.py.puzzles.screen import PuzzlesScreen

        return PuzzlesScreen(self._app, self._notebook)

    @cached_property
    def learn_screen(self) -> Screen:
        from web.py.lessons.screen import LearnScreen

        return LearnScreen(self._app, self._practice)


class OnlineScreens(Screens):
    """All of them, where the site has a server."""

    def __init__(self, app: App, address: str) -> None:
        super().__init__(app)
        server = self._server = Server(app, address)
        # Their dialogs and errands belong to no one screen.
        self._gate = Gate(app, server)
        self._people = PersonMenu(app, server, self._gate)
        self._maker = RoomMaker(app, server, self._gate)
        self._tries = Tries(app, server, self._notebook)
        Sync(self.quests_screen, self._practice, server)
        watch_daily(app, server.api)

    @cached_property
    def online_screen(self) -> Screen:
        from web.py.lobby.screen import LobbyScreen

        return LobbyScreen(self._app, self._server, self._gate, self._maker)

    @cached_property
    def room_screen(self) -> Screen:
        from web.py.room.screen import RoomScreen

        return RoomScreen(self._app, self._server, self._gate, self._people)

    @cached_property
    def handover_screen(self) -> Screen:
        from web.py.room.handover import HandoverScreen

        return HandoverScreen(self._app, self._server)

    @cached_property
    def games_screen(self) -> Screen:
        from web.py.correspondence.games import GamesScreen

        return GamesScreen(self._app, self._server)

    @cached_property
    def try_screen(self) -> Screen:
        from web.py.correspondence.trial import TrialScreen

        return TrialScreen(self._app, self._server)

    @cached_property
    def inbox_screen(self) -> Screen:
        from web.py.notices.screen import InboxScreen

        return InboxScreen(self._app, self._server)

    @cached_property
    def account_screen(self) -> Screen:
        from web.py.account.screen import AccountScreen

        return AccountScreen(self._app, self._server)

    @cached_property
    def user_screen(self) -> Screen:
        from web.py.profile.screen import ProfileScreen

        return ProfileScreen(self._app, self._server, self._people)

    @cached_property
    def leaderboard_screen(self) -> Screen:
        from web.py.profile.screen import LeaderboardScreen

        return LeaderboardScreen(self._app, self._server)

    @cached_property
    def moderation_screen(self) -> Screen:
        from web.py.moderation.screen import ModerationScreen

        return ModerationScreen(self._app, self._server)

    @cached_property
    def community_screen(self) -> CommunityScreen:
        from web.py.community.screen import CommunityScreen

        return CommunityScreen(self._app, self._server)

    @cached_property
    def puzzle_screen(self) -> PuzzleScreen:
        from web.py.community.puzzle import PuzzleScreen

        return PuzzleScreen(
            self._app,
            self._server,
            self._gate,
            self._people,
            self._tries,
            lambda: self.community_screen.browsing,
        )

    @cached_property
    def compose_screen(self) -> Screen:
        from web.py.community.compose import ComposeScreen

        return ComposeScreen(
            self._app,
            self._server,
            self._gate,
            self.puzzle_screen,
            lambda: self.play_screen.sitting.game,
        )
