"""One community puzzle, at `#/puzzle/ID`."""

import asyncio
from collections.abc import Callable
from urllib.parse import quote

import htpy as h

from backend.wire.puzzles import CommunityPuzzle, PuzzlePage, Vote
from web.py.account.gate import Gate
from web.py.browser import transfer
from web.py.community import views
from web.py.community.browsing import Browsing
from web.py.community.tries import Tries
from web.py.controls import button, link_button
from web.py.language import _
from web.py.moderation.person import PersonMenu
from web.py.online.api import ApiError
from web.py.online.server import Server
from web.py.puzzles.attempt import Attempt
from web.py.puzzles.solving import SolvingScreen
from web.py.shell.app import App

_RETRY_SECONDS = 4


def _path(puzzle: str) -> str:
    return f"puzzles/{quote(puzzle or '-', safe='')}"


class PuzzleScreen(SolvingScreen):
    name = "puzzle"

    def __init__(
        self,
        app: App,
        server: Server,
        gate: Gate,
        people: PersonMenu,
        tries: Tries,
        browsing: Callable[[], Browsing],
    ) -> None:
        super().__init__(app, tries.notebook)
        self._server, self._gate, self._people = server, gate, people
        self._tries, self._browsing = tries, browsing
        self._id = ""
        self._shown: CommunityPuzzle | None = None
        self._error: ApiError | None = None
        # Apart from the screen's own work, so that neither stops the other.
        self._loading: asyncio.Task[None] | None = None

    def enter(self, argument: str) -> None:
        self._id, self._shown, self._error, self.attempt = argument, None, None, None
        self.refresh()

    def refresh(self) -> None:
        self._stop_loading()
        self._loading = asyncio.create_task(self._load())

    def leave(self) -> None:
        super().leave()
        self._stop_loading()

    def _stop_loading(self) -> None:
        if self._loading:
            self._loading.cancel()

    async def _load(self) -> None:
        while True:
            try:
                await self._server.whoami()
                self._shown = await self._server.api.get(_path(self._id), CommunityPuzzle)
                break
            except ApiError as error:
                self._error = error
                self.app.render()
                if not error.may_pass:
                    return
            await asyncio.sleep(_RETRY_SECONDS)
        if not self.attempt:
            self.begin(self._shown.puzzle, community=True)
        self.app.render()

    def _is_own(self, shown: CommunityPuzzle) -> bool:
        return self._server.me is not None and self._server.me.id == shown.author.id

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
            button(_("Next puzzle"), "next", primary=True),
        ]

    def about(self) -> h.Node:
        over = bool(self.attempt and (self.attempt.is_solved or self.attempt.solution))
        return views.about_view(self._shown, self._server.me, over=over) if self._shown else None

    def on_solved(self, attempt: Attempt) -> None:
        self._tries.add_solve(attempt)

    async def do_next(self, _value: str) -> None:
        """The first that is new to the player, on the page that they came from."""
        browsing, leaving = self._browsing(), self._id
        page = await self._server.api.get(f"puzzles?{browsing.query}", PuzzlePage)
        tried = self.notebook.progress.tried
        fresh = (
            f"puzzle/{shown.puzzle.id}"
            for shown in page.puzzles
            if not (shown.solved or shown.puzzle.id in tried or self._is_own(shown))
        )
        if self._is_showing(leaving):
            self.app.go(next(fresh, browsing.route))

    def _is_showing(self, puzzle: str) -> bool:
        return self.app.screen is self and self._id == puzzle

    async def do_vote(self, value: str) -> None:
        puzzle, vote = self._id, Vote(1 if value == "1" else -1 if value == "-1" else 0)

        async def send() -> None:
            await self._server.api.send("PUT", f"{_path(puzzle)}/vote", vote)
            if self._is_showing(puzzle):
                self.refresh()

        await self._gate.then(send)

    @property
    def _address(self) -> str:
        return self.app.full_address(f"puzzle/{self._id}")

    def offer_link(self, title: str) -> None:
        address, can_share = self._address, transfer.can_share()
        self.app.open_dialog(lambda: views.share_dialog(title, address, can_share=can_share))

    def do_share_puzzle(self, _value: str) -> None:
        self.offer_link(_("Share"))

    def do_send_puzzle(self, _value: str) -> None:
        transfer.share(self._shown.title if self._shown else "", self._address)

    async def do_report_puzzle(self, _value: str) -> None:
        if self._shown:
            await self._people.report_puzzle(self._shown.author, self._id)

    def do_ask_to_remove(self, _value: str) -> None:
        if shown := self._shown:
            verb = _("Withdraw") if self._is_own(shown) else _("Remove")
            self.app.open_dialog(lambda: views.removal_dialog(shown, verb))

    async def do_remove(self, _value: str) -> None:
        puzzle = self._id
        await self._server.api.send("DELETE", _path(puzzle))
        if self._is_showing(puzzle):
            self.app.go(self._browsing().route)
        self.app.notify(_("The puzzle has been deleted."))
