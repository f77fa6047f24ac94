"""The screens at `#/user/NAME` and `#/leaderboard`."""

from urllib.parse import quote, urlencode

import htpy as h

from backend.wire.accounts import Person
from backend.wire.clocks import Pace
from backend.wire.profiles import GamePage, Leader, Profile
from web.py.moderation.person import PersonMenu
from web.py.online.page_screen import PageScreen
from web.py.online.server import Server
from web.py.profile.views import leaderboard_view, profile_view
from web.py.shell.app import App


class ProfileScreen(PageScreen):
    name = "user"

    def __init__(self, app: App, server: Server, people: PersonMenu) -> None:
        super().__init__(app, server)
        self._people = people

    async def load(self) -> None:
        profile = await self.api.get(f"users/{quote(self.argument, safe='')}", Profile)
        self._games = await self.api.get(f"games?{urlencode({'user': profile.id})}", GamePage)
        self._profile = profile

    def view(self) -> h.Node:
        me, games = self.server.me, self._games
        own = me is not None and me.id == self._profile.id
        return profile_view(self._profile, games.games, more=bool(games.next), own=own)

    async def do_older(self, _value: str) -> None:
        shown = self._games
        query = urlencode({"user": self._profile.id, "before": shown.next})
        older = await self.api.get(f"games?{query}", GamePage)
        if self._games is shown:
            self._games = GamePage(shown.games + older.games, older.next)

    async def do_about(self, _value: str) -> None:
        await self._people.open(Person(self._profile.id, self._profile.name))


class LeaderboardScreen(PageScreen):
    name = "leaderboard"

    _pace = Pace.LIVE

    async def load(self) -> None:
        self._leaders = await self.api.get(f"leaderboard?pace={self._pace.value}", list[Leader])

    def view(self) -> h.Node:
        return leaderboard_view(self._leaders, self._pace)

    def do_pace(self, pace: str) -> None:
        self._pace = Pace(pace)
        self.enter("")
