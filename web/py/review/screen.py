"""The review's behaviour."""

from dataclasses import replace
from urllib.parse import parse_qsl

from engine.review import Moment, Reviewer
from engine.rules import Game, Side
from web.py.board.actions import RETRY
from web.py.board.picture import Picture
from web.py.board.study import LinkError, Study
from web.py.board.words import damaged_link_text
from web.py.history.entries import Entry
from web.py.history.game_screen import GameScreen
from web.py.play.screen import PlayScreen
from web.py.review.actions import BETTER_LINE, EARLIER, JUMP, LATER, RESUME, STOP
from web.py.review.state import ReviewState
from web.py.review.views import review_parts
from web.py.shell.app import App
from web.py.shell.events import GameReviewed
from web.py.shell.stepping import SteppingScreen, Timeline
from web.py.ui.layout import Parts

# The screens with a Review button.
_SOURCES = ("", "play", "room", "game", "analysis")


class ReviewScreen(SteppingScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._play = app.shared(PlayScreen)
        self._reviewer = Reviewer(Game.new())
        self.state = ReviewState(Game.new(), 0)

    def enter(self, argument: str) -> None:
        try:
            game = Study.from_link(argument).game
        except LinkError:
            game = self._play.local_game.game
            self.app.overlays.toast(damaged_link_text())
        fields = dict(parse_qsl(argument))
        entry = self.app.shared(GameScreen).entry_with(game)
        stones = {str(n): n for n in range(len(game.moves) + 1)}.get(fields.get("opening", ""), 0)
        if (game, stones) != (self._reviewer.game, self._reviewer.opening_stones):
            self._reviewer = Reviewer(game, stones)
            self.state = ReviewState(game, len(game.moves))
        self.state = replace(
            self.state,
            side={each.value: each for each in Side}.get(fields.get("side", "")),
            entry=entry,
            back=self._way_back(entry),
            in_line=None,
        )
        if not self.state.review:
            self.do_resume()

    def _way_back(self, entry: Entry | None) -> str:
        """A visit to a lesson, or a reload, does not change where the game itself is."""
        source = self.app.router.came_from
        if source is not None and source.partition("/")[0] in _SOURCES:
            return source
        if self.state.back is None:
            return f"game/{entry.id}" if entry else f"analysis/{Study.of(self.state.game).link()}"
        return self.state.back

    def parts(self) -> Parts:
        return review_parts(self.state, zoomed=self.app.board.is_zoomed, online=self.app.has_server)

    def picture(self) -> Picture:
        return self.state.picture

    async def _work(self) -> None:
        reviewer = self._reviewer
        while task := reviewer.next_task():
            ply, deep = task
            reviewer.add(
                ply, await self.app.computer.assess(reviewer.game.until(ply).board, deep=deep)
            )
            self.state = replace(self.state, progress=reviewer.progress)
            self.app.render()
        review = reviewer.review()
        self.state = replace(self.state, review=review, progress=None)
        self._go_to(review.last_chance)
        self.app.publish(GameReviewed(reviewer.game))

    def work_failed(self) -> None:
        self.state = replace(self.state, progress=None)

    def _go_to(self, moment: Moment | None) -> None:
        if moment:
            self.do_jump(moment.ply + 1)

    @RESUME.handler
    def do_resume(self) -> None:
        self.state = replace(self.state, progress=self._reviewer.progress)
        self.start_work(self._work())

    @STOP.handler
    def do_stop(self) -> None:
        self.stop_work()
        self.state = replace(self.state, progress=None)

    @JUMP.handler
    def do_jump(self, ply: int) -> None:
        """Go to a position of the game itself."""
        last = len(self.state.game.moves)
        self.state = replace(self.state, ply=min(max(ply, 0), last), in_line=None)

    def timeline(self) -> Timeline:
        return Timeline(self.state.line, self.state.counter, self.state.on_board)

    def show_ply(self, ply: int) -> None:
        state = self.state
        if state.in_line and state.moment and ply >= state.moment.ply:
            # A step back from the line's first move returns to the mistake.
            self.state = replace(state, in_line=ply - state.moment.ply or None)
        else:
            self.do_jump(ply)

    @EARLIER.handler
    def do_earlier(self) -> None:
        self._go_to(self.state.neighbour(-1))

    @LATER.handler
    def do_later(self) -> None:
        """After the last mistake comes the first."""
        self._go_to(self.state.neighbour(1) or next(iter(self.state.mistakes.values()), None))

    @BETTER_LINE.handler
    def do_line(self) -> None:
        if self.state.moment:
            self.state = replace(self.state, in_line=None if self.state.in_line else 1)

    @RETRY.handler
    def do_retry(self) -> None:
        self._play.offer_to_play_from(self.state.line.until(self.state.on_board))
