"""The moderators' screen: `#/moderation`, and its `report/ID`, `person/ID` and `log`."""

import asyncio
from datetime import datetime
from functools import partial
from urllib.parse import quote, urlencode

import htpy as h

from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.maintenance import Announcement, Maintenance
from backend.wire.moderation import Report
from backend.wire.sanctions import (
    BANS_LISTED_MAX,
    CodeRequest,
    Found,
    IssuedCode,
    LogPage,
    ModAction,
    PersonRecord,
)
from engine.rules import Game
from web.py.i18n.language import _
from web.py.moderation import actions, record_views, report_views
from web.py.moderation.actions import Liftable, MaintenanceFields, SearchFields
from web.py.moderation.banner import Banner
from web.py.moderation.front_views import front_link, front_view, maintenance_dialog
from web.py.moderation.log_views import log_card
from web.py.moderation.notes import NotePrompt, puzzle_removal_text, with_note
from web.py.moderation.orders import OrderDialog
from web.py.online.api import ApiError
from web.py.online.home_feed import HomeFeed
from web.py.online.screen import OnlineScreen
from web.py.online.words import isolated_name
from web.py.shell.app import App
from web.py.shell.stepping import SteppingScreen, Timeline
from web.py.sign_in.dialogs import unsaved_code

_BANS_AT_FIRST = 20
_NO_ENTRIES = LogPage((), None)


class ModerationScreen(OnlineScreen, SteppingScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._notes, self._orders = app.shared(NotePrompt), app.shared(OrderDialog)
        self._now = app.shared(HomeFeed).now
        self._page = ""
        self._reports: list[Report] = []
        """All that are on show."""
        self._report: Report | None = None
        self._record: PersonRecord | None = None
        self._log = _NO_ENTRIES
        self._banned: list[Person] = []
        self._bans_shown = _BANS_AT_FIRST
        self._sought = ""
        self._found: list[Found] | None = None
        self._planned: Maintenance | None = None
        self._game, self._ply = Game.new(), 0
        self.session.on_player.append(self._forget_search)

    def _forget_search(self) -> None:
        self._sought, self._found = "", None

    def enter(self, argument: str) -> None:
        self._report = self._record = None
        super().enter(argument)

    async def load(self) -> None:
        self._page, _slash, name = self.argument.partition("/")
        name = quote(name or "-", safe="")
        match self._page:
            case "log":
                self._log = await self.api.get("moderation/log", LogPage)
            case "person":
                await self._load_record(name)
            case "report":
                await self._load_report(name)
            case _:
                self._reports = await self.api.get("reports", list[Report])
                self._banned, announcement = await asyncio.gather(
                    self._fetch_bans(self._bans_shown), self.api.get("maintenance", Announcement)
                )
                self._planned = announcement.maintenance
                self.app.shared(Banner).take(announcement)
                await self._search()

    async def _fetch_bans(self, shown: int) -> list[Person]:
        """One over those that are shown tells that there are more."""
        limit = min(shown + 1, BANS_LISTED_MAX)
        return await self.api.get(f"bans?limit={limit}", list[Person])

    async def _search(self) -> None:
        query = urlencode({"q": self._sought}, errors="ignore")
        path = f"moderation/people?{query}"
        self._found = await self.api.get(path, list[Found]) if self._sought else None

    async def _load_report(self, name: str) -> None:
        try:
            report = await self.api.get(f"reports/{name}", Report)
        except ApiError as error:
            if error.code is not ErrorCode.NOT_FOUND:
                raise
            self._report = self._record = None
            return
        await self._load_record(report.accused.id)
        if report.game:
            self._game = Game.new(report.game.size, report.game.moves)
            self._ply = len(self._game.moves)
        self._report = report

    async def _load_record(self, user: str) -> None:
        record = self._record = await self.api.get(f"moderation/people/{user}", PersonRecord)
        self._reports, self._log = list(record.reports), record.log

    def view(self) -> h.Node:
        now, report, record = self._now(), self._report, self._record
        if self._page == "log":
            return [front_link(), h.h1[_("Moderators' log")], log_card(None, self._log, now)]
        if self._page == "report" and not report:
            return [front_link(), h.h1[_("A report")], h.p[_("This report has been dealt with.")]]
        if not record:
            search = self._sought, self._found
            return front_view(
                self._reports, self._banned, self._bans_shown, *search, self._planned, now
            )
        game = report.game if report else None
        others = (each for each in record.reports if not report or each.id != report.id)
        return [
            front_link(),
            h.h1[_("A report") if report else _("Player's record")],
            report_views.whole_report(report) if report else None,
            report_views.game_card(game, self._game, self._ply) if game else None,
            record_views.person_card(record, now),
            log_card(_("Moderators' log"), self._log, now),
            map(report_views.listed_report, others),
            record_views.games_card(record),
        ]

    def timeline(self) -> Timeline:
        return Timeline(self._game, self._ply)

    def show_ply(self, ply: int) -> None:
        self._ply = ply

    def opening_stones(self) -> int:
        return self._report.game.opening_stones if self._report and self._report.game else 0

    def _changed(self, user: str | None = None) -> None:
        """With a `user`, the report on show has been settled, and their record takes its place."""
        self.app.overlays.close_dialog()
        if self.app.router.screen is self and self._report and user:
            # Not a step of its own, or Back would lead to a report that is gone.
            self.app.router.show_address(f"moderation/person/{user}")
            self.enter(f"person/{user}")
        else:
            self.app.router.screen.refresh()

    async def _delete(self, path: str, settles: Report | None, note: str) -> None:
        await self.api.send("DELETE", with_note(path, note))
        is_on_show = settles and self._report and settles.id == self._report.id
        self._changed(settles.accused.id if settles and is_on_show else None)

    @actions.SEARCH_FORM.handler
    async def submit_search(self, fields: SearchFields) -> None:
        self._sought = fields.person
        await self._search()

    @actions.OLDER_ENTRIES.handler
    async def do_older_entries(self) -> None:
        shown, whose = self._log, {"user": self._record.profile.id} if self._record else {}
        query = urlencode(whose | {"before": shown.next or ""})
        older = await self.api.get(f"moderation/log?{query}", LogPage)
        if self._log is shown:
            self._log = LogPage(shown.entries + older.entries, older.next)

    @actions.MORE_BANS.handler
    async def do_more_bans(self) -> None:
        shown = 2 * self._bans_shown
        self._banned, self._bans_shown = await self._fetch_bans(shown), shown

    @actions.DISMISS.handler
    def do_dismiss(self, report: str) -> None:
        settles = next((each for each in self._reports if each.id == report), self._report)
        dismiss = partial(self._delete, f"reports/{report}", settles)
        about = isolated_name(settles.accused) if settles else None
        self._notes.ask(_("Dismiss this report?"), about, _("Dismiss"), dismiss, is_shown=False)

    @actions.REMOVE_PUZZLE.handler
    def do_remove_puzzle(self, puzzle: str) -> None:
        for report in (*self._reports, self._report):
            if report and report.puzzle and report.puzzle.id == puzzle:
                remove = partial(self._delete, f"puzzles/{puzzle}", report)
                self._notes.ask(report.puzzle.title, puzzle_removal_text(), _("Remove"), remove)

    def _order(self, action: ModAction) -> None:
        if self._record:
            person = record_views.person_of(self._record)
            self._orders.open(action, person, self._report, self._changed)

    @actions.WARN.handler
    def do_warn(self) -> None:
        self._order(ModAction.WARN)

    @actions.SILENCE.handler
    def do_silence(self) -> None:
        self._order(ModAction.MUTE)

    @actions.RENAME.handler
    def do_rename(self) -> None:
        self._order(ModAction.RENAME)

    @actions.BAN.handler
    def do_ban(self) -> None:
        self._order(ModAction.BAN)

    @actions.BAN_FOR_REPORT.handler
    def do_ban_for_report(self, chosen: str) -> None:
        if report := next((each for each in self._reports if each.id == chosen), None):
            self._orders.open(ModAction.BAN, report.accused, report, self._changed)

    def _lift(self, what: Liftable, person: Person) -> None:
        verb, lift = (
            record_views.lift_text(what),
            partial(self._delete, f"{what}/{person.id}", None),
        )
        self._notes.ask(verb, isolated_name(person), verb, lift)

    @actions.UNBAN.handler
    def do_unban(self, user: str) -> None:
        if person := next((each for each in self._banned if each.id == user), None):
            self._lift("bans", person)

    @actions.LIFT.handler
    def do_lift(self, what: Liftable) -> None:
        if self._record:
            self._lift(what, record_views.person_of(self._record))

    @actions.ISSUE_CODE.handler
    def do_issue_code(self) -> None:
        async def issue(user: str, note: str) -> None:
            code = await self.api.post(f"recovery-codes/{user}", CodeRequest(note), IssuedCode)
            self._changed()
            view = partial(record_views.code_dialog, code, self._now())
            self.app.overlays.hold_dialog(view, unsaved_code)

        if self._record:
            care = _("Whoever has the code can take this account. Be sure that it is the owner.")
            act = partial(issue, self._record.profile.id)
            self._notes.ask(_("Recovery code"), care, _("Make a code"), act, required=True)

    @actions.PLAN_MAINTENANCE.handler
    def do_plan_maintenance(self) -> None:
        self.app.overlays.open_dialog(partial(maintenance_dialog, self._planned, self._now()))

    @actions.MAINTENANCE_FORM.handler
    async def submit_maintenance(self, fields: MaintenanceFields) -> None:
        try:
            start = datetime.fromisoformat(fields.starts).timestamp()
            seconds = 60 * int(float(fields.minutes))
        except (ValueError, OverflowError):
            raise ApiError(ErrorCode.BAD_TIME) from None
        await self.api.send("PUT", "maintenance", Maintenance(start, seconds, fields.text))
        self._changed()

    @actions.CLEAR_MAINTENANCE.handler
    def do_clear_maintenance(self) -> None:
        verb, clear = _("Remove the banner"), partial(self._delete, "maintenance", None)
        self._notes.ask(verb, None, verb, clear, is_shown=False)
