"""One community puzzle, at `#/puzzle/ID`."""

from contextlib import suppress
from functools import partial
from urllib.parse import quote

import htpy as h

from backend.wire.puzzles import CommunityPuzzle, PuzzlePage, Vote
from web.py.community import views
from web.py.community.actions import (
    ASK_TO_REMOVE,
    REPORT_PUZZLE,
    SEND_PUZZLE,
    SHARE_PUZZLE,
    VOTE,
    VoteValue,
)
from web.py.community.screen import CommunityScreen
from web.py.i18n.language import _
from web.py.moderation.actions import CONFIRM_REMOVAL
from web.py.moderation.notes import NotePrompt, puzzle_removal_text, with_note
from web.py.moderation.reporting import ReportDialog
from web.py.online.api import ApiError
from web.py.online.session import Session
from web.py.online.share_links import share_link
from web.py.puzzles.actions import NEXT
from web.py.puzzles.attempt import Attempt
from web.py.puzzles.solving import SolvingScreen
from web.py.shell.app import App
from web.py.shell.errors import RefusalError
from web.py.shell.retry import retry
from web.py.shell.tasks import TaskSlot
from web.py.sign_in.prompt import SignInPrompt
from web.py.sync.tries import TrySender
from web.py.ui.controls import button, link_button

_RETRY_SECONDS = 4


def _path(puzzle: str) -> str:
    return f"puzzles/{quote(puzzle or '-', safe='')}"


class PuzzleScreen(SolvingScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._session, self._sign_in = app.shared(Session), app.shared(SignInPrompt)
        self._reporting, self._tries = app.shared(ReportDialog), app.shared(TrySender)
        self._list = app.shared(CommunityScreen)
        self._id = ""
        self._shown: CommunityPuzzle | None = None
        self._error: RefusalError | None = None
        # Apart from the screen's own work, so that neither stops the other.
        self._loading = TaskSlot(app.tasks)

    def enter(self, argument: str) -> None:
        self._id, self._shown, self._error, self.attempt = argument, None, None, None
        self.refresh()

    def refresh(self) -> None:
        self._loading.start(self._load())

    def leave(self) -> None:
        super().leave()
        self._loading.stop()

    async def _load(self) -> None:
        with suppress(ApiError):
            await retry(self._fetch, _RETRY_SECONDS, on_error=self._show_error)

    async def _fetch(self) -> None:
        await self._session.whoami()
        self._shown = await self._session.api.get(_path(self._id), CommunityPuzzle)
        if not self.attempt:
            self.begin(self._shown.puzzle, community=True)

    def _show_error(self, error: RefusalError) -> None:
        self._error = error
        self.app.render()

    def _is_own(self, shown: CommunityPuzzle) -> bool:
        return self._session.me is not None and self._session.me.id == shown.author.id

    def is_by_player(self) -> bool:
        return self._shown is not None and self._is_own(self._shown)

    def absence(self) -> h.Node:
        if not self._error:
            return super().absence()
        return [
            h.p(".title")[str(self._error)],
            h.div(".buttons")[link_button(_("Community puzzles"), "community")],
        ]

    def heading(self) -> h.Node:
        return h.bdi[self._shown.title] if self._shown else None

    def onward(self) -> h.Node:
        return [
            views.votes_view(self._shown, own=self._is_own(self._shown)) if self._shown else None,
            button(_("Next puzzle"), NEXT, primary=True),
        ]

    def about(self) -> h.Node:
        over = bool(self.attempt and (self.attempt.is_solved or self.attempt.solution))
        return views.about_view(self._shown, self._session.me, over=over) if self._shown else None

    def on_solved(self, attempt: Attempt) -> None:
        self._tries.add_solve(attempt)

    @NEXT.handler
    async def do_next(self) -> None:
        """The first that is new to the player, on the page that they came from."""
        puzzle_filter, leaving = self._list.puzzle_filter, self._id
        page = await self._session.api.get(f"puzzles?{puzzle_filter.query}", PuzzlePage)
        tried = self.puzzle_store.progress.tried
        fresh = (
            f"puzzle/{shown.puzzle.id}"
            for shown in page.puzzles
            if not (shown.solved or shown.puzzle.id in tried or self._is_own(shown))
        )
        if self._is_showing(leaving):
            self.app.router.go(next(fresh, puzzle_filter.route))

    def _is_showing(self, puzzle: str) -> bool:
        return self.app.router.screen is self and self._id == puzzle

    @VOTE.handler
    async def do_vote(self, value: VoteValue) -> None:
        puzzle, vote = self._id, Vote(value)

        async def send() -> None:
            await self._session.api.send("PUT", f"{_path(puzzle)}/vote", vote)
            if self._is_showing(puzzle):
                self.refresh()

        await self._sign_in.then(send)

    @property
    def _address(self) -> str:
        return share_link(self.app, f"puzzle/{self._id}")

    def offer_link(self, title: str) -> None:
        address, can_share = self._address, self.app.device.can_share
        self.app.overlays.open_dialog(
            lambda: views.share_dialog(title, address, can_share=can_share)
        )

    @SHARE_PUZZLE.handler
    def do_share_puzzle(self) -> None:
        self.offer_link(_("Share"))

    @SEND_PUZZLE.handler
    def do_send_puzzle(self) -> None:
        self.app.device.share(self._shown.title if self._shown else "", self._address)

    @REPORT_PUZZLE.handler
    async def do_report_puzzle(self) -> None:
        if self._shown:
            await self._reporting.open(self._shown.author, puzzle=self._id)

    @ASK_TO_REMOVE.handler
    def do_ask_to_remove(self) -> None:
        if not (shown := self._shown):
            return
        if self._is_own(shown):
            self.app.overlays.open_dialog(lambda: views.withdrawal_dialog(shown))
        else:
            remove = partial(self._remove, shown.puzzle.id)
            self.app.shared(NotePrompt).ask(shown.title, puzzle_removal_text(), _("Remove"), remove)

    @CONFIRM_REMOVAL.handler
    async def do_confirm_removal(self, puzzle: str) -> None:
        await self._remove(puzzle, "")

    async def _remove(self, puzzle: str, note: str) -> None:
        await self._session.api.send("DELETE", with_note(_path(puzzle), note))
        if self._is_showing(puzzle):
            self.app.router.go(self._list.puzzle_filter.route)
        self.app.overlays.toast(_("The puzzle has been deleted."))
