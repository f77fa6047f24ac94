"""The screen at `#/friends`."""

import asyncio

import htpy as h
from msgspec.structs import asdict, replace

from backend.wire.accounts import NAME_MAX, Person
from backend.wire.friends import Privacy
from backend.wire.notices import NoticePreferences
from web.py.challenges.new_room import RoomMaker
from web.py.friends.actions import FRIEND_SETTING, SEARCH_FORM, SearchFields, Setting
from web.py.friends.search import NameSearch
from web.py.friends.views import friend_row, person_row
from web.py.i18n.language import _
from web.py.moderation.person import PersonMenu, follow_button
from web.py.notices.preferences import PREFERENCES, change_preferences, seeking_label, switch
from web.py.notices.push import Push
from web.py.online.following import Following
from web.py.online.problems import reconnecting_banner
from web.py.online.screen import OnlineScreen
from web.py.shell.app import App
from web.py.shell.settings import OnOff
from web.py.shell.settings_dialog import strangers_button
from web.py.ui.controls import card, inline_form

_PRIVACY = "me/privacy"


class FriendsScreen(OnlineScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._following, self._push = app.shared(Following), app.shared(Push)
        self._search = NameSearch(app, SEARCH_FORM.name)
        self._settings: dict[str, bool] = {}
        self._saving = asyncio.Lock()
        # They handle Challenge and Follow.
        app.shared(RoomMaker)
        app.shared(PersonMenu)
        self.session.on_player.append(self._settings.clear)

    def enter(self, argument: str) -> None:
        super().enter(argument)
        self._following.set_watched(True)

    def leave(self) -> None:
        super().leave()
        self._following.set_watched(False)
        self._search.look_for("")

    async def load(self) -> None:
        if self.session.me:
            async with self._saving:
                _none, privacy, notices = await asyncio.gather(
                    self._following.load(),
                    self.api.get(_PRIVACY, Privacy),
                    self.api.get(PREFERENCES, NoticePreferences),
                )
            self._settings |= asdict(privacy) | {"friend_seeking": notices.friend_seeking}

    def view(self) -> h.Node:
        advice = h.p(".muted")[_("Follow people to see when they are online.")]
        return [
            self._following.is_cut_off and reconnecting_banner(),
            h.h1[_("Friends")],
            card(
                None,
                inline_form(SEARCH_FORM, _("A player's name"), _("Search"), maxlength=2 * NAME_MAX),
                self._search.view(self._found_row),
            ),
            h.section("#following.card")[[*map(friend_row, self._following.friends)] or advice],
            card(_("Settings"), self._switches(), strangers_button()) if self._settings else None,
        ]

    def _found_row(self, person: Person) -> h.Node:
        follow = follow_button(person.id, followed=self._following.has(person.id))
        return person_row(person, person.id != self.session.user_id and follow)

    def _switches(self) -> h.Node:
        labels: dict[Setting, str] = {
            "friend_seeking": seeking_label(),
            "hide_presence": _("Hide that I am online"),
            "limit_challenges": _("Only people I follow can challenge me"),
        }
        on = self._settings
        return [
            switch(label, FRIEND_SETTING((name, "off" if on[name] else "on")), is_on=on[name])
            for name, label in labels.items()
        ]

    @SEARCH_FORM.handler
    def submit_search(self, fields: SearchFields) -> None:
        self._search.look_for(fields.search)

    @FRIEND_SETTING.handler
    async def do_friend_setting(self, wish: tuple[Setting, OnOff]) -> None:
        """Made to what the server has, which another tab may have changed."""
        name, is_on = wish[0], wish[1] == "on"
        async with self._saving:
            if name == "friend_seeking":
                await change_preferences(self.app, lambda old: replace(old, friend_seeking=is_on))
            else:
                stored = await self.api.get(_PRIVACY, Privacy)
                await self.api.send("PUT", _PRIVACY, replace(stored, **{str(name): is_on}))
        # Only now, so that nobody is told that they are hidden while they are not.
        if self._settings:
            self._settings[name] = is_on
        if wish == ("friend_seeking", "on") and self._push.is_worth_offering:
            self._push.do_offer_push()
