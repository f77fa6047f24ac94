"""My games, at `#/games`: those that wait for the player first, then the finished ones."""

from functools import lru_cache
from itertools import islice
from typing import Literal

import htpy as h
from markupsafe import Markup

from backend.wire.correspondence import VACATION_DAYS, Vacation
from backend.wire.errors import ErrorCode
from backend.wire.lobby import Card
from backend.wire.notices import Notice, NoticeKind, title_of
from backend.wire.rooms import Action, Status
from engine.rules import Board, Point
from web.py.board.drawing import thumbnail
from web.py.challenges.actions import CORRESPOND
from web.py.challenges.new_room import RoomMaker
from web.py.correspondence.actions import BEGIN_VACATION, VACATION
from web.py.history.list_views import game_rows
from web.py.history.store import GameHistory
from web.py.i18n.formats import date_text
from web.py.i18n.language import _, ngettext
from web.py.online.home_feed import HomeFeed
from web.py.online.outbox import Outbox
from web.py.online.screen import OnlineScreen
from web.py.online.words import clock_text, name_of, time_text
from web.py.shell.app import App
from web.py.ui.controls import button, card, link_button
from web.py.ui.layout import confirmation

_FINISHED_SHOWN = 5


class GamesScreen(OnlineScreen):
    # The games come by socket. This keeps the times left fresh.
    poll_seconds = 60
    waits_for_load = False
    _vacation: Vacation | None = None
    _loaded_for: str | None = None

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.feed, self.outbox = app.shared(HomeFeed), app.shared(Outbox)
        self._history = app.shared(GameHistory)
        # It handles the button that opens a room.
        app.shared(RoomMaker)

    def enter(self, argument: str) -> None:
        super().enter(argument)
        self._history.fetch()

    async def load(self) -> None:
        self._vacation = await self.api.get("me/vacation", Vacation) if self.session.me else None
        self._loaded_for = self.api.token

    def view(self) -> h.Node:
        cut_off = self._error and not self.feed.has_news
        rooms = self.feed.offline_games.cards() if cut_off else self._rooms()
        vacation = self._vacation if self._loaded_for == self.api.token else None
        may_play = self.refusal is not ErrorCode.BANNED
        empty = self.feed.has_news and h.p(".muted")[_("You have no games in progress.")]
        return [
            h.div(".headline")[
                h.h1[_("My games")], may_play and button(_("New correspondence game"), CORRESPOND)
            ],
            h.div(".boards.own")[map(self._tile, rooms)] if rooms else empty,
            self._finished(),
            _vacation_card(vacation) if vacation else None,
        ]

    def _finished(self) -> h.Node:
        games = list(islice(self._history.games.newest_first(), _FINISHED_SHOWN))
        everything = link_button(_("All my games"), "history")
        return card(_("Finished games"), game_rows(games), everything) if games else None

    def _rooms(self) -> tuple[Card, ...]:
        home = self.feed.home
        rooms = home.rooms + home.ended
        return tuple(sorted(rooms, key=lambda room: (not room.my_move, not room.marks)))

    def _tile(self, room: Card) -> h.Element:
        me = self.session.user_id
        other = next((seat.user for seat in room.seats if seat.user.id != me), room.invited)
        standing = _("Your move") if room.my_move else _("Your opponent's move")
        detail = clock_text(room.settings.clock)
        if room.status is Status.WAITING:
            standing = _("Waiting")
        elif room.status is not Status.PLAYING:
            other = room.marks[0].other
            standing = _("Game over") if room.status is Status.FINISHED else ""
        elif self.outbox.waiting(room.id):
            standing = _("Sending your move…")
        elif any(
            seat.vacation_until and (seat.user.id == me) == room.my_move for seat in room.seats
        ):
            detail = _("On vacation")
        elif room.deadline:
            left = max(room.deadline - self.feed.now(), 0)
            detail = _("{time} left").format(time=_rough_time(left))
        unanswered = _("Open challenge") if room.settings.listed else _("Invitation")
        return h.a(class_={"mine": room.my_move}, href=f"#/room/{room.id}")[
            _small_board(room.settings.size, room.moves),
            h.b[h.bdi[name_of(other) if other else unanswered]],
            standing and h.span[standing],
            h.small[detail],
            (h.em(".mark", data_notice=mark.kind.value)[_mark_text(mark)] for mark in room.marks),
        ]

    @VACATION.handler
    async def do_vacation(self, method: Literal["PUT", "DELETE"]) -> None:
        if method == "DELETE":
            await self.api.send(method, "me/vacation")
            self.refresh()
            return
        self.app.overlays.open_dialog(
            lambda: confirmation(
                _("Begin a vacation?"),
                _("It costs at least one vacation day, even if you end it at once."),
                button(_("Begin a vacation"), BEGIN_VACATION, primary=True),
            )
        )

    @BEGIN_VACATION.handler
    async def do_begin_vacation(self) -> None:
        await self.api.send("PUT", "me/vacation")
        self.app.overlays.close_dialog()
        self.refresh()


def _mark_text(notice: Notice) -> str:
    if notice.kind is NoticeKind.OFFER and notice.offer:
        return {
            Action.DRAW: _("Your opponent offers a draw."),
            Action.TAKEBACK: _("Your opponent asks to take a move back."),
            Action.REMATCH: _("Your opponent wants a rematch."),
        }[notice.offer]
    return title_of(notice.kind, _)


def _rough_time(seconds: float) -> str:
    """The list is not redrawn each second, so it shows none."""
    hours, minutes = divmod(int(seconds // 60), 60)
    if hours >= 24:
        return time_text(seconds)
    text = _("{hours} h {minutes} min") if hours else _("{minutes} min")
    return text.format(hours=hours, minutes=minutes)


@lru_cache(maxsize=64)
def _small_board(size: int, moves: tuple[str, ...]) -> Markup:
    points = list(map(Point.parse, moves))
    return thumbnail(Board(size, frozenset(points[::2]), frozenset(points[1::2])))


def _vacation_card(vacation: Vacation) -> h.Element:
    days = vacation.days_left
    left = ngettext(
        "{n} of {all} days is left this year.", "{n} of {all} days are left this year.", days
    )
    action: h.Node
    if vacation.until:
        text = _("You are on vacation, until {date} at the latest.").format(
            date=date_text(vacation.until)
        )
        action = button(_("End my vacation"), VACATION("DELETE"), primary=True)
    else:
        text = _("A vacation stops your clocks in all your correspondence games.")
        action = button(_("Begin a vacation"), VACATION("PUT")) if days else None
    return card(
        _("Vacation"), h.p[text], h.p(".muted")[left.format(n=days, all=VACATION_DAYS)], action
    )
