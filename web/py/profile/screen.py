"""The screens at `#/user/NAME` and `#/leaderboard`."""

import asyncio
from urllib.parse import quote, urlencode

import htpy as h

from backend.wire.accounts import Person
from backend.wire.clocks import Pace
from backend.wire.profiles import GamePage, Leader, Profile
from web.py.challenges.new_room import RoomMaker
from web.py.history.store import GameHistory
from web.py.moderation.person import PersonMenu
from web.py.online.establishing import RatingHelp
from web.py.online.following import Following
from web.py.online.screen import OnlineScreen
from web.py.profile.actions import ABOUT, OLDER, PACE
from web.py.profile.views import leaderboard_view, profile_view
from web.py.shell.app import App
from web.py.tournaments.results import load_results, results_card


class ProfileScreen(OnlineScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._people, self._history = app.shared(PersonMenu), app.shared(GameHistory)
        self._following = app.shared(Following)
        # They handle the buttons that open a room, and that explain a provisional rating.
        app.shared(RoomMaker)
        app.shared(RatingHelp)

    async def load(self) -> None:
        profile = await self.api.get(f"users/{quote(self.argument, safe='')}", Profile)
        games = self.api.get(f"games?{urlencode({'user': profile.id})}", GamePage)
        self._games, self._results, _none = await asyncio.gather(
            games, load_results(self.app, profile.id), self._following.load()
        )
        self._profile = profile

    def view(self) -> h.Node:
        me, games = self.session.me, self._games
        own = me is not None and me.id == self._profile.id
        with_me = self._history.games.against(self._profile.id) if not own else []
        return profile_view(
            self._profile,
            games.games,
            with_me,
            more=bool(games.next),
            own=own,
            followed=self._following.has(self._profile.id),
            results=results_card(self._results),
        )

    @OLDER.handler
    async def do_older(self) -> None:
        shown = self._games
        query = urlencode({"user": self._profile.id, "before": shown.next})
        older = await self.api.get(f"games?{query}", GamePage)
        if self._games is shown:
            self._games = GamePage(shown.games + older.games, older.next)

    @ABOUT.handler
    async def do_about(self) -> None:
        await self._people.open(Person(self._profile.id, self._profile.name))


class LeaderboardScreen(OnlineScreen):
    _pace = Pace.LIVE

    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.shared(RatingHelp)

    async def load(self) -> None:
        self._leaders = await self.api.get(f"leaderboard?pace={self._pace.value}", list[Leader])

    def view(self) -> h.Node:
        return leaderboard_view(self._leaders, self._pace)

    @PACE.handler
    def do_pace(self, pace: Pace) -> None:
        self._pace = pace
        self.enter("")
