"""The lobby, at `#/online`."""

import htpy as h
from msgspec.structs import replace

from backend.wire.errors import ErrorCode
from backend.wire.lobby import Seek
from backend.wire.rooms import RoomCode, RoomId
from engine.openings.rule import Opening
from web.py.challenges.new_room import RoomMaker
from web.py.friends.card import FriendsCard
from web.py.lobby import views
from web.py.lobby.actions import (
    CHOOSE_OPENING,
    CODE_FORM,
    MORE_CHALLENGES,
    MORE_OPEN_GAMES,
    SEEK,
    SEEK_OPENING,
    SEEK_RATED,
    SEEK_SIZE,
    CodeFields,
)
from web.py.lobby.feed import LobbyFeed
from web.py.lobby.hosting import Hosting
from web.py.lobby.room_link import linked_room
from web.py.online.home_feed import HomeFeed
from web.py.online.problems import cut_off_banner, problem_banner
from web.py.online.session import Session
from web.py.online.words import error_text
from web.py.shell.app import App
from web.py.shell.screen import Screen
from web.py.sign_in.prompt import SignInPrompt
from web.py.tournaments.card import TournamentsCard
from web.py.ui.layout import Parts


class LobbyScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._home, self._lobby = app.shared(HomeFeed), app.shared(LobbyFeed)
        self._session, self._sign_in = app.shared(Session), app.shared(SignInPrompt)
        self._cards = app.shared(FriendsCard), app.shared(TournamentsCard)
        app.shared(RoomMaker)
        self._wish = Seek(lasting=True)
        self._hosting = app.shared(Hosting)
        self._shows_all = self._shows_all_challenges = False

    def enter(self, argument: str) -> None:
        self._shows_all = self._shows_all_challenges = False
        self._lobby.need_all(True)
        for card in self._cards:
            card.enter()

    def leave(self) -> None:
        super().leave()
        self._lobby.need_all(False)
        for card in self._cards:
            card.leave()

    def parts(self) -> Parts:
        if self._lobby.refusal is ErrorCode.BANNED:
            return {"page": self._problem()}
        home, seek, lobby = self._home.home, self._home.seek, self._lobby
        mine = {room.id for room in home.rooms}
        best = None if lobby.best is None else [one for one in lobby.best if one.id not in mine]
        games, hosted = lobby.open, self._hosting.room
        own = sorted(home.rooms, key=lambda room: room != hosted)
        # The empty list would ask someone who is waiting to be the first.
        is_alone = bool(seek or hosted) and games == []
        left = [
            views.seeking_card(seek) if seek else views.pairing_card(self._wish, games or ()),
            views.challenges_card(home.all_challenges, shows_all=self._shows_all_challenges),
            not is_alone and views.open_games_card(games, shows_all=self._shows_all),
        ]
        right = [
            views.own_games_card(own, self._session.user_id),
            views.room_card(),
            [card.view() for card in self._cards],
        ]
        return {
            "page": [
                self._problem(),
                views.headline(lobby.counts),
                h.div("#lobby.columns")[h.div[left], h.div[right]],
                views.watching_section(best),
            ]
        }

    def _problem(self) -> h.Node:
        lobby = self._lobby
        if lobby.refusal:
            return problem_banner(error_text(lobby.refusal), lobby.refusal)
        return lobby.is_cut_off and cut_off_banner(has_content=lobby.counts is not None)

    @SEEK_SIZE.handler
    def do_seek_size(self, size: int) -> None:
        self._wish = replace(self._wish, size=size)

    @SEEK_RATED.handler
    def do_seek_rated(self, answer: bool) -> None:
        self._wish = replace(self._wish, rated=answer)

    @CHOOSE_OPENING.handler
    def do_choose_opening(self) -> None:
        self.app.overlays.open_dialog(lambda: views.opening_dialog(self._wish))

    @SEEK_OPENING.handler
    def do_seek_opening(self, opening: Opening) -> None:
        self._wish = replace(self._wish, opening=opening)

    @SEEK.handler
    async def do_seek(self, number: int) -> None:
        async def seek() -> None:
            self._home.look_for(replace(self._wish, clock=views.QUICK_CLOCKS[number]))

        await self._sign_in.then(seek, needs_account=self._wish.rated)

    @MORE_OPEN_GAMES.handler
    def do_more_open_games(self) -> None:
        self._shows_all = True

    @MORE_CHALLENGES.handler
    def do_more_challenges(self) -> None:
        self._shows_all_challenges = True

    @CODE_FORM.handler
    async def submit_code(self, fields: CodeFields) -> None:
        text, api = fields.code, self._session.api
        room = linked_room(text) or (await api.post("codes", RoomCode(text), RoomId)).id
        self.app.router.go(f"room/{room}")
