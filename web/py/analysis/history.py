"""Which study the analysis board opens on, and the player's own work that this displaces."""

from dataclasses import dataclass, field

from engine.rules import Game
from web.py.board.study import Study


@dataclass
class History:
    source: Game | None = field(default_factory=Game.new)
    """The game that the study was opened with. None if the player made it."""
    earlier: Study | None = None
    """The last study with the player's own work that another has taken the place of."""

    def open(self, shown: Study, study: Study) -> Study:
        """`study` takes the place of `shown`."""
        if study.lines != shown.lines:
            comes_back = self.earlier is not None and self.earlier.lines == study.lines
            if shown.lines != (self.source,):
                self.earlier = shown
            elif comes_back:
                self.earlier = None
            self.source = None if comes_back else study.lines[0]
        return study

    def open_game(self, shown: Study, game: Game) -> Study:
        """What was tried from the game stays, as long as the game has not moved on."""
        return shown if game in (self.source, shown.lines[0]) else self.open(shown, Study.of(game))
