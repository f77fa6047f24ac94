"""The review's behaviour."""

from dataclasses import replace

import js

from engine.review import Moment, Reviewer
from engine.rules import Game
from web.py.analysis.editor import offer_puzzle
from web.py.analysis.exchange import damaged_link_text
from web.py.analysis.study import LinkError, Study
from web.py.board.picture import Picture
from web.py.play.screen import PlayScreen
from web.py.review.views import Reading, review_parts
from web.py.shell.app import App
from web.py.shell.deeds import GameReviewed
from web.py.shell.screen import Screen
from web.py.shell.views import Parts


class ReviewScreen(Screen):
    name = "review"

    def __init__(self, app: App, play: PlayScreen) -> None:
        super().__init__(app)
        self._play = play
        self._reviewer = Reviewer(Game.new())
        self.reading = Reading(Game.new(), 0)

    def enter(self, argument: str) -> None:
        try:
            game = Study.from_link(argument).game
        except LinkError:
            game = self._play.sitting.game
            self.app.notify(damaged_link_text())
        if game != self._reviewer.game:
            self._reviewer = Reviewer(game)
            self.reading = Reading(game, len(game.moves))
        if not self.reading.review:
            self.do_resume("")

    def parts(self) -> Parts:
        parts = review_parts(self.reading, zoomed=self.app.board.is_zoomed)
        return offer_puzzle(parts, online=bool(js.caro.server))

    def picture(self) -> Picture:
        return self.reading.picture

    async def _work(self) -> None:
        reviewer = self._reviewer
        while task := reviewer.next_task():
            ply, deep = task
            reviewer.add(
                ply, await self.app.computer.assess(reviewer.game.until(ply).board, deep=deep)
            )
            self.reading = replace(self.reading, progress=reviewer.progress)
            self.app.render()
        review = reviewer.review()
        self.reading = replace(self.reading, review=review, progress=None)
        self._go_to(review.turning_point)
        self.app.did(GameReviewed(reviewer.game))

    def work_failed(self) -> None:
        self.reading = replace(self.reading, progress=None)

    def _go_to(self, moment: Moment | None) -> None:
        if moment:
            self.do_jump(str(moment.ply))

    def do_resume(self, _value: str) -> None:
        self.reading = replace(self.reading, progress=self._reviewer.progress)
        self.start_work(self._work())

    def do_stop(self, _value: str) -> None:
        self.stop_work()
        self.reading = replace(self.reading, progress=None)

    def do_jump(self, ply: str) -> None:
        """Go to a position of the game itself."""
        last = len(self.reading.game.moves)
        self.reading = replace(self.reading, ply=min(max(int(ply), 0), last), in_line=None)

    def do_view(self, ply: str) -> None:
        """Go to a position of the line that is shown."""
        reading = self.reading
        if reading.in_line is not None and int(ply) > reading.ply:
            in_line = min(int(ply), len(reading.line.moves)) - reading.ply
            self.reading = replace(reading, in_line=in_line)
        else:
            self.do_jump(ply)

    def do_step(self, step: str) -> None:
        self.do_view(str(self.reading.shown_ply + int(step)))

    def do_earlier(self, _value: str) -> None:
        self._go_to(self.reading.neighbour(-1))

    def do_later(self, _value: str) -> None:
        self._go_to(self.reading.neighbour(1))

    def do_line(self, _value: str) -> None:
        if self.reading.moment:
            self.reading = replace(self.reading, in_line=None if self.reading.in_line else 1)

    def do_retry(self, _value: str) -> None:
        self._play.offer_to_play_from(self.reading.line.until(self.reading.shown_ply))

    def do_analyse(self, _value: str) -> None:
        study = Study.of(self.reading.line).at(self.reading.shown_ply)
        self.app.go(f"analysis/{study.link()}")

    def do_compose(self, _value: str) -> None:
        study = Study.of(self.reading.line).at(self.reading.shown_ply)
        self.app.go(f"compose/{study.link()}")
