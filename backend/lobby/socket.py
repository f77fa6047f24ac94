"""`/ws/me`."""

from backend.accounts.topics import ANNOUNCEMENTS, home_topic
from backend.cluster.bus import BusMessage
from backend.cluster.node import Write
from backend.cluster.rate_limits import Limit
from backend.errors import RefusedError
from backend.http.sockets import SocketHandler
from backend.lobby import lists, presence, seeks
from backend.lobby.home_updates import Progressed
from backend.lobby.home_view import HomeView
from backend.notices import inbox
from backend.notices.inbox import RoomNoticesChanged
from backend.rooms import refunds, store
from backend.rooms.record import Record
from backend.wire.errors import ErrorCode
from backend.wire.lobby import Sanctioned, Seek, ToHome
from backend.wire.maintenance import Announcement
from backend.wire.sockets import Hello


class HomeSocketHandler(SocketHandler):
    accepts = ToHome
    enters_by_writing = True
    _view: HomeView | None = None
    _wants_changes = False
    _hears_announcements = False
    _had_unseen = False

    @property
    def _user(self) -> str:
        if not self.me:
            raise RefusedError(ErrorCode.SIGN_IN_NEEDED)
        return self.me.id

    def topic(self) -> str:
        return home_topic(self._user)

    def own_topics(self, person: str) -> list[str]:
        return [*super().own_topics(person), ANNOUNCEMENTS]

    async def enter(self, hello: Hello) -> None:
        self._hears_announcements = hello.announcements
        self._wants_changes = hello.changes
        await self.node.write(presence.arrive, self._user, self.id)
        await self.refresh()

    async def refresh(self) -> None:
        old, self._view = self._view, HomeView(await lists.home_state(self.node, self._user))
        if old and self._wants_changes:
            if changes := self._view.changes_since(old):
                await self.send(changes)
        elif not old or self._view.home != old.home:
            await self.send(self._view.home)
        # Also once it has been read, which may have been on another device.
        had, self._had_unseen = self._had_unseen, bool(self.me and self.me.unseen_sanction)
        if self._hears_announcements and (had or self._had_unseen):
            await self.send(Sanctioned())

    async def relay(self, message: BusMessage) -> None:
        view = self._view
        if isinstance(message, Announcement) and not self._hears_announcements:
            return
        if not isinstance(message, Progressed | RoomNoticesChanged):
            await self.send(message)
        elif not view or (view.is_full and not self._wants_changes):
            await self.refresh()
        elif isinstance(message, RoomNoticesChanged):
            await self._read_room(view, message.room)
        elif view.shows(message.record.room.id):
            await self._follow(view, message.record)
        else:
            # The message may have been overtaken by the end of its game.
            await self._read_room(view, message.record.room.id)

    def relay_at_once(self, message: BusMessage) -> bool:
        view = self._view
        if not (view and self._wants_changes and isinstance(message, Progressed)):
            return False
        if not (view.shows(message.record.room.id) and view.can_follow(message.record)):
            return False
        if news := view.follow(message.record):
            self.send_now(news)
        return True

    async def _read_room(self, view: HomeView, room: str) -> None:
        """With the notices, so that a move and its notice are shown together."""
        unread, marks = await inbox.unread_and_marks(self._user)
        found = await refunds.refunded(await store.with_id(room), self.node.now(), self.node.id)
        if found and marks == view.marks and self._user in found[0].people:
            await self._follow(view, found[0], unread)
        else:
            await self.refresh()

    async def _follow(self, view: HomeView, record: Record, unread: int | None = None) -> None:
        if not view.can_follow(record):
            await self.refresh()
        elif news := view.follow(record, unread):
            await self.send(news if self._wants_changes else view.home)

    async def handle(self, message: object) -> None:
        if isinstance(message, Seek):
            await self.spend(Limit.ACTIONS)
            await self.node.write(seeks.seek, self._user, self.id, message)
        else:
            await self.node.write(seeks.stop_seeking, self._user)

    async def leave(self) -> None:
        await self.node.write(self._depart)

    async def _depart(self, write: Write) -> None:
        await seeks.after_socket(write, self._user, self.id)
        await presence.leave(write, self.id)
