"""The actions of a room's chat and of its list of people."""

from backend.wire.chat import Phrase
from backend.wire.rights import Role
from backend.wire.rooms import Configure, Remove
from web.py.browser import dom
from web.py.controls import button
from web.py.language import _
from web.py.moderation.person import PersonMenu
from web.py.room import chat
from web.py.room.connection import Connection
from web.py.shell.app import App


class Talk:
    def __init__(self, app: App, connection: Connection, people: PersonMenu) -> None:
        self._app, self._connection, self._people = app, connection, people
        app.add_actions(self)

    def submit_chat(self, fields: dict[str, str]) -> None:
        if text := fields["text"].strip():
            self._connection.socket.send(self._connection.visit.say(text))
            dom.by_id("chat-text").value = ""

    def do_phrases(self, _value: str) -> None:
        self._app.open_dialog(chat.phrases_dialog)

    def do_phrase(self, phrase: str) -> None:
        self._connection.socket.send(self._connection.visit.say(phrase=Phrase(phrase)))
        self._app.close_dialog()

    def do_show_chat(self, _value: str) -> None:
        say = dom.by_id("say")
        if dom.is_in_view(say):
            say.querySelector("input, .button").focus()
        say.scrollIntoView(False)
        self._app.notify("")

    def do_room(self, _value: str) -> None:
        visit, address = self._connection.visit, self._connection.address
        if first := visit.state:
            self._app.open_dialog(lambda: chat.room_dialog(visit.state or first, address))

    def do_allow_spectators(self, answer: str) -> None:
        self._connection.send_now(Configure(spectators=answer == "True"))

    def do_share_chat(self, answer: str) -> None:
        self._connection.send_now(Configure(shared_chat=answer == "True"))

    async def do_person(self, user: str) -> None:
        state = self._connection.visit.state
        if not state or user == state.me:
            return
        seated, authors = (seat.user for seat in state.seats), (said.author for said in state.chat)
        removable = state.may.role is Role.HOST and not state.seat_of(user)
        remove = removable and button(_("Remove from the room"), "remove", user)
        if person := next(
            (p for p in (*seated, *state.spectators, *authors) if p.id == user), None
        ):
            await self._people.open(person, state.id, remove)

    def do_remove(self, user: str) -> None:
        self._connection.send_now(Remove(user))
        self._app.close_dialog()
