"""The behaviour of a room's chat and of its list of people."""

from backend.wire.chat import Phrase, Said
from backend.wire.events import State
from backend.wire.rights import Role
from backend.wire.rooms import Configure, Remove
from web.py.browser.device_interface import Sound
from web.py.i18n.language import _
from web.py.moderation.person import PersonMenu
from web.py.online.establishing import RatingHelp, provisional_note
from web.py.online.words import isolated_name, said_text
from web.py.room import chat_views
from web.py.room.actions import (
    ALLOW_SPECTATORS,
    CHAT_FORM,
    HIDE_CHAT,
    PERSON,
    PHRASE,
    PHRASES,
    REMOVE,
    ROOM,
    SHARE_CHAT,
    SHOW_CHAT,
    ChatFields,
)
from web.py.room.connection import RoomConnection
from web.py.shell.app import App
from web.py.ui.controls import danger_button


class RoomChat:
    def __init__(self, app: App, connection: RoomConnection) -> None:
        self._app, self._connection, self._people = app, connection, app.shared(PersonMenu)
        self.unread = 0
        self.drafts: dict[str | None, str] = {}
        """What each person was typing when they were signed out."""
        self._box = app.browser.room.chat
        app.shared(RatingHelp)
        app.dispatcher.add(self)

    def enter(self) -> None:
        """The room's regions are on the page."""
        self.unread, self.drafts = 0, {}
        self._box.attach()

    def put_draft_aside(self, user: str | None) -> None:
        if text := self._app.document.field_text("chat-text"):
            self.drafts[user] = text
            self._app.document.set_field_text("chat-text", "")
        else:
            self.drafts.pop(user, None)

    @property
    def is_being_read(self) -> bool:
        return self._box.is_end_in_sight

    def hear(self, said: Said, state: State) -> None:
        """A spectator's message never interrupts with a banner, nor a player with a sound."""
        if said.author.id == state.me or said.author.id in state.ignored:
            return
        if not self.is_being_read:
            self.unread += 1
            if said.by_player:
                self._app.overlays.toast(f"{isolated_name(said.author)}: {said_text(said)}")
        if said.by_player or not state.may.side:
            self._app.preferences.play_sound(Sound.CHAT, once_for=f"{state.id} {state.seq}")

    @CHAT_FORM.handler
    def submit_chat(self, fields: ChatFields) -> None:
        if text := fields.text.strip():
            self._connection.say(text)
            self._app.document.set_field_text("chat-text", "")
            self._box.scroll_to_end()

    @PHRASES.handler
    def do_phrases(self) -> None:
        self._app.overlays.open_dialog(chat_views.phrases_dialog)

    @PHRASE.handler
    def do_phrase(self, phrase: Phrase) -> None:
        self._connection.say(phrase=phrase)
        self._app.overlays.close_dialog()
        self._box.scroll_to_end()

    @SHOW_CHAT.handler
    def do_show_chat(self) -> None:
        self._box.show()
        self._app.overlays.toast("")

    @HIDE_CHAT.handler
    def do_hide_chat(self) -> None:
        self._box.hide()

    @ROOM.handler
    def do_room(self) -> None:
        room_session, address = self._connection.room_session, self._connection.address
        if first := room_session.state:
            self._app.overlays.open_dialog(
                lambda: chat_views.room_dialog(room_session.state or first, address)
            )

    @ALLOW_SPECTATORS.handler
    def do_allow_spectators(self, answer: bool) -> None:
        self._connection.send_now(Configure(spectators=answer))

    @SHARE_CHAT.handler
    def do_share_chat(self, answer: bool) -> None:
        self._connection.send_now(Configure(shared_chat=answer))

    @PERSON.handler
    async def do_person(self, user: str) -> None:
        state = self._connection.room_session.state
        if not state or user == state.me:
            return
        seated, authors = (seat.user for seat in state.seats), (said.author for said in state.chat)
        removable = state.may.role is Role.HOST and not state.seat_of(user)
        remove = removable and danger_button(_("Remove from the room"), REMOVE(user))
        if person := next(
            (p for p in (*seated, *state.spectators, *authors) if p.id == user), None
        ):
            seat = state.seat_of(user)
            note = provisional_note() if seat and seat.provisional else None
            await self._people.open(person, state.id, remove or note)

    @REMOVE.handler
    def do_remove(self, user: str) -> None:
        self._connection.send_now(Remove(user))
        self._app.overlays.close_dialog()
