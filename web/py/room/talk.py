"""The behaviour of a room's chat and of its list of people."""

import js

from backend.wire.chat import Phrase, Said
from backend.wire.events import State
from backend.wire.rights import Role
from backend.wire.rooms import Configure, Remove
from web.py.browser import dom
from web.py.browser.scrolling import AutoScroll
from web.py.browser.sound import Sound
from web.py.browser.visual_viewport import publish_visual_viewport
from web.py.controls import button
from web.py.language import _
from web.py.moderation.person import PersonMenu
from web.py.online.words import isolated_name, said_text
from web.py.room import chat
from web.py.room.connection import Connection
from web.py.shell.app import App


class Talk:
    def __init__(self, app: App, connection: Connection, people: PersonMenu) -> None:
        self._app, self._connection, self._people = app, connection, people
        self.unread = 0
        self.drafts: dict[str | None, str] = {}
        """What each person was typing when they were signed out."""
        self._scroll = AutoScroll()
        app.add_actions(self)
        publish_visual_viewport()
        dom.listen(js.document, "focusin", self._on_focus)

    def enter(self) -> None:
        """The room's regions are on the page."""
        self.unread, self.drafts = 0, {}
        self._scroll.attach(dom.by_id("chat"))

    def put_draft_aside(self, user: str | None) -> None:
        if box := dom.find("#chat-text"):
            self.drafts[user], box.value = box.value, ""

    @property
    def is_being_read(self) -> bool:
        return self._scroll.is_at_end and dom.is_in_view(dom.by_id("say"))

    def hear(self, said: Said, state: State) -> None:
        """A spectator's message never interrupts with a banner, nor a player with a sound."""
        if said.author.id == state.me or said.author.id in state.ignored:
            return
        if not self.is_being_read:
            self.unread += 1
            if said.by_player:
                self._app.notify(f"{isolated_name(said.author)}: {said_text(said)}")
        if said.by_player or not state.may.side:
            self._app.play(Sound.CHAT, once_for=f"{state.id} {state.seq}")

    def submit_chat(self, fields: dict[str, str]) -> None:
        if text := fields["text"].strip():
            self._connection.say(text)
            dom.by_id("chat-text").value = ""
            self._scroll.to_end()

    def do_phrases(self, _value: str) -> None:
        self._app.open_dialog(chat.phrases_dialog)

    def do_phrase(self, phrase: str) -> None:
        self._connection.say(phrase=Phrase(phrase))
        self._app.close_dialog()
        self._scroll.to_end()

    def _on_focus(self, event: dom.Event) -> None:
        if event.target.id == "chat-text":
            dom.by_id("screen").classList.add("chatting")

    def do_show_chat(self, _value: str) -> None:
        """A phone makes room for the chat. The keyboard waits until the player wants to type."""
        dom.by_id("screen").classList.add("chatting")
        is_phone = dom.by_id("say").querySelector("[data-action=hide-chat]").offsetParent
        dom.by_id("screen").querySelector(
            "#chat" if is_phone else "#say input, #say .button"
        ).focus()
        self._scroll.to_end()
        self._app.notify("")

    def do_hide_chat(self, _value: str) -> None:
        dom.by_id("screen").classList.remove("chatting")
        js.scrollTo(0, 0)
        if tool := dom.find("[data-action=show-chat]"):
            tool.focus(preventScroll=True)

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
