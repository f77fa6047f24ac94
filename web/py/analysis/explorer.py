"""The opening explorer: the engine's book, and with a server, the games played on this site."""

from typing import NamedTuple
from urllib.parse import urlencode

from backend.wire.explorer import OPENING_MOVES, ExampleGame, Explored, Tally
from engine.openings.book import Book
from engine.rules import Board, Point, Side
from web.py.analysis.actions import Source
from web.py.online.session import Session
from web.py.shell.app import App
from web.py.shell.downloads import download
from web.py.shell.errors import RefusalError
from web.py.shell.tasks import TaskSlot

_TIMEOUT_SECONDS = 30


class KnownMove(NamedTuple):
    move: Point
    score: float
    """For the side that plays it, with a draw as half a win."""
    tally: Tally | None = None


class Findings(NamedTuple):
    moves: tuple[KnownMove, ...] = ()
    games: tuple[ExampleGame, ...] = ()
    problem: str = ""
    is_past_the_opening: bool = False


class Explorer:
    def __init__(self, app: App) -> None:
        self._app, self._work = app, TaskSlot(app.tasks)
        self._book: Book | None = None
        self._asked: tuple[Board, Source] | None = None
        self.source: Source = "book"
        self.findings: Findings | None = None
        """None while they are on their way."""

    def follow(self, board: Board | None, *, again: bool = False) -> None:
        asked = (board, self.source) if board else None
        if asked != self._asked or again:
            self._work.stop()
            self._asked, self.findings = asked, None
            if board:
                self._work.start(self._look_up(board))

    async def _look_up(self, board: Board) -> None:
        try:
            self._app.computer.advise(board)
            look = self._in_book if self.source == "book" else self._on_site
            self.findings = await look(board)
        except RefusalError as refusal:
            self.findings = Findings(problem=str(refusal))

    async def _in_book(self, board: Board) -> Findings:
        if self._book is None:
            browser = self._app.browser
            path = f"{browser.launcher.app_folder}/opening-book.txt"
            self._book = Book((await download(browser, path, _TIMEOUT_SECONDS)).decode())
        return Findings(tuple(KnownMove(*each) for each in self._book.moves(board)))

    async def _on_site(self, board: Board) -> Findings:
        x, o = sorted(board.x), sorted(board.o)
        if len(x + o) >= OPENING_MOVES:
            return Findings(is_past_the_opening=True)
        if len(x) - len(o) != (board.turn is Side.O):
            return Findings()
        # Any order leads to the same position, so one that was set up is found too.
        moves = x + o
        moves[::2], moves[1::2] = x, o
        query = urlencode({"size": board.size, "moves": ",".join(map(str, moves))})
        explored = await self._app.shared(Session).api.get(f"explorer?{query}", Explored)
        known = (
            KnownMove(Point.parse(each.move), _score(each.tally, board.turn), each.tally)
            for each in explored.moves
        )
        return Findings(tuple(known), explored.games)


def _score(tally: Tally, side: Side) -> float:
    wins = tally.x_wins if side is Side.X else tally.o_wins
    return (wins + tally.draws / 2) / tally.games
