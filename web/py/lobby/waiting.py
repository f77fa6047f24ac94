"""The wait for an opponent, on any screen: its sign, the nearest offer, and the call to play."""

import asyncio
from contextlib import suppress

import htpy as h

from backend.wire.lobby import OpenGame, Seek
from backend.wire.rooms import Act, Action, RoomId
from web.py.i18n.language import _
from web.py.lobby.actions import ACCEPT_GAME, DISMISS_CALL, PASS_GAME, UNSEEK
from web.py.lobby.feed import LobbyFeed
from web.py.lobby.hosting import Hosting
from web.py.lobby.nearest import is_twin, nearest
from web.py.online.api import ApiError, room_path
from web.py.online.avatars import avatar
from web.py.online.home_feed import HomeFeed
from web.py.online.session import Session
from web.py.online.words import name_of, settings_text
from web.py.shell.app import App
from web.py.shell.routes import Activity
from web.py.sign_in.prompt import SignInPrompt
from web.py.ui.controls import icon_button
from web.py.ui.icons import Icon

OFFER_AFTER = 8
OFFER_AGAIN_AFTER = 30


class Waiting:
    def __init__(self, app: App) -> None:
        self._app, self._session = app, app.shared(Session)
        self._home, self._lobby = app.shared(HomeFeed), app.shared(LobbyFeed)
        self._hosting = app.shared(Hosting)
        self._wish: Seek | None = None
        self._passed: set[str] = set()
        self._offered: OpenGame | None = None
        self._timer: asyncio.TimerHandle | None = None
        app.dispatcher.add(self)
        app.navigation.activity = self._activity
        app.overlays.standing_notice = self._notice
        for listeners in (self._home.on_home, self._session.on_player, app.router.on_entered):
            listeners.append(self._follow_wish)
        self._home.on_time.append(self._follow_wish)
        self._lobby.on_news.append(self._meet_twin)

    def _wanted(self) -> Seek | None:
        """The host of a listed room is waiting too."""
        if self._home.home.seek or not self._hosting.room:
            return self._home.home.seek
        room = self._hosting.room.settings
        return Seek(room.size, room.rated, room.clock, room.opening)

    def _follow_wish(self) -> None:
        self._hosting.follow()
        if (wish := self._wanted()) != self._wish:
            self._wish = wish
            self._passed.clear()
            self._offer_after(OFFER_AFTER)

    def _offer_after(self, seconds: float) -> None:
        def begin() -> None:
            self._timer = None
            self._lobby.need_open_games(True)
            self._meet_twin()
            self._app.render()

        if self._timer:
            self._timer.cancel()
        self._timer = self._offered = None
        self._lobby.need_open_games(False)
        if self._wish:
            self._timer = asyncio.get_event_loop().call_later(seconds, begin)

    def _meet_twin(self) -> None:
        """Two hosts who offer the same game need not be asked. The server makes one game of it."""
        if self._timer or not (own := self._hosting.room):
            return
        for game in self._lobby.open or ():
            if game.id not in self._passed and is_twin(own.settings, game):
                self._passed.add(game.id)
                self._offer_after(OFFER_AFTER)
                self._app.tasks.spawn("twin", self._move_over(own.id, game.id))
                return

    async def _move_over(self, own: str, game: str) -> None:
        """On any screen but their room's, the player is called as for any game."""
        # Someone else may have been quicker, and then the wait goes on.
        with suppress(ApiError):
            room = await self._session.api.post(f"lobby/{game}/accept", None, RoomId)
            if room.id != own and self._app.router.address == f"room/{own}":
                self._app.router.go(f"room/{room.id}")

    def _offer(self) -> OpenGame | None:
        """It stays while it is open, so that it does not change under a finger."""
        if self._timer or not self._wish:
            return None
        games = [game for game in self._lobby.open or () if game.id not in self._passed]
        if self._offered not in games:
            me = self._session.me
            self._offered = nearest(self._wish, games, may_be_rated=bool(me and not me.guest))
        return self._offered

    def _activity(self) -> Activity | None:
        if not (self._home.seek or self._hosting.room):
            return None
        return Activity("online", _("Waiting"), _("Looking for an opponent…"), UNSEEK)

    def _notice(self) -> h.Node:
        if room := next(iter(self._home.calls), None):
            return [
                h.a(".call", href=f"#/room/{room}")[
                    h.span[_("Your game has started.")], h.span(".verb")[_("Open")]
                ],
                icon_button(Icon.CLOSE, _("Close"), DISMISS_CALL(room)),
            ]
        if game := self._offer():
            host = game.host.user
            return [
                h.button(".nearest", ACCEPT_GAME(game.id).attributes)[
                    avatar(host),
                    h.span[h.b[h.bdi[name_of(host)]], h.small[settings_text(game.settings)]],
                    h.span(".verb")[_("Join")],
                ],
                icon_button(Icon.CLOSE, _("Close"), PASS_GAME(game.id)),
            ]
        return None

    @UNSEEK.handler
    async def do_unseek(self) -> None:
        if self._home.seek:
            self._home.look_for(None)
        elif room := self._hosting.room:
            await self._session.api.send("POST", f"{room_path(room.id)}/actions", Act(Action.CLOSE))

    @DISMISS_CALL.handler
    def do_dismiss_call(self, room: str) -> None:
        self._home.calls.pop(room, None)

    @PASS_GAME.handler
    def do_pass_game(self, game: str) -> None:
        self._passed.add(game)
        self._offer_after(OFFER_AGAIN_AFTER)

    @ACCEPT_GAME.handler
    async def do_accept_game(self, game: str) -> None:
        async def accept() -> None:
            room = await self._session.api.post(f"lobby/{game}/accept", None, RoomId)
            if self._app.router.address != f"room/{room.id}":
                self._app.router.go(f"room/{room.id}")

        is_rated = any(one.id == game and one.settings.rated for one in self._lobby.open or ())
        await self._app.shared(SignInPrompt).then(accept, needs_account=is_rated)
