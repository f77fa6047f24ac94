"""The friends' card in the lobby."""

from contextlib import suppress

import htpy as h

from backend.wire.accounts import NAME_MAX, Person
from backend.wire.errors import ErrorCode
from web.py.challenges.actions import CHALLENGE
from web.py.challenges.new_room import RoomMaker
from web.py.friends.actions import OPPONENT_FORM, OpponentFields
from web.py.friends.search import NameSearch
from web.py.friends.views import challenge_button, friend_row, person_row
from web.py.i18n.language import _
from web.py.moderation.person import PersonMenu, follow_icon
from web.py.online.api import ApiError
from web.py.online.avatars import avatar
from web.py.online.following import Following
from web.py.online.session import Session
from web.py.online.words import name_of
from web.py.shell.app import App
from web.py.shell.retry import retry
from web.py.shell.tasks import TaskSlot
from web.py.ui.controls import inline_form

_SHOWN = 3
_OPPONENTS_SHOWN = 4
_FOUND_SHOWN = 5
_RETRY_SECONDS = 4


class FriendsCard:
    """The lobby tells it when it comes into view, and when it goes."""

    def __init__(self, app: App) -> None:
        self._app, self._session, self._following = app, app.shared(Session), app.shared(Following)
        self._maker, self._search = app.shared(RoomMaker), NameSearch(app, OPPONENT_FORM.name)
        self._slot = TaskSlot(app.tasks)
        self._opponents: list[Person] = []
        self._is_shown = False
        # It handles Follow.
        app.shared(PersonMenu)
        app.dispatcher.add(self)
        self._session.on_player.append(self._change_player)

    def enter(self) -> None:
        self._is_shown = True
        self._following.set_watched(True)
        self._slot.start(self._keep_loading())

    def leave(self) -> None:
        self._is_shown = False
        self._following.set_watched(False)
        self._slot.stop()
        self._search.look_for("")

    def _change_player(self) -> None:
        self._opponents = []
        if self._is_shown:
            self.enter()

    async def _keep_loading(self) -> None:
        # The lobby tells of any trouble with the server.
        with suppress(ApiError):
            await retry(self._load, _RETRY_SECONDS)

    async def _load(self) -> None:
        if self._session.api.token:
            await self._following.load()
            self._opponents = await self._session.api.get("me/opponents", list[Person])

    def view(self) -> h.Node:
        there = [each for each in self._following.friends if each.online or each.playing]
        shown = {each.user.id for each in there[:_SHOWN]}
        recent = [_chip(person) for person in self._opponents if person.id not in shown]
        # The field comes first, so that nothing moves it while someone types.
        return h.section("#friends-card.card")[
            h.div(".headline")[
                h.h2[_("Friends")], h.a(".link", href="#/friends")[_("All my friends")]
            ],
            inline_form(
                OPPONENT_FORM, _("A player's name"), _("Challenge"), maxlength=2 * NAME_MAX
            ),
            self._search.view(self._found_row, _FOUND_SHOWN),
            not self._search.text
            and [
                map(friend_row, there[:_SHOWN]),
                [h.p(".muted")[_("Recent opponents")], h.div(".chips")[recent[:_OPPONENTS_SHOWN]]]
                if recent
                else None,
            ],
        ]

    def _found_row(self, person: Person) -> h.Node:
        if person.id == self._session.user_id:
            return person_row(person)
        follow = follow_icon(person.id, followed=self._following.has(person.id))
        return person_row(person, follow, challenge_button(person))

    @OPPONENT_FORM.handler
    async def submit_opponent(self, fields: OpponentFields) -> None:
        """A name that fits several people leaves them on show, to choose from."""
        typed = " ".join(fields.opponent.split())
        found = await self._search.ask(typed)
        if not found:
            raise ApiError(ErrorCode.NO_SUCH_USER)
        if len(found) == 1 or name_of(found[0]).casefold() == typed.casefold():
            self._maker.do_challenge(found[0].name)


def _chip(person: Person) -> h.Element:
    return h.button(".button.opponent", CHALLENGE(person.name).attributes)[
        avatar(person), h.bdi[name_of(person)]
    ]
