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

    def open(self, shown: Study, study: Study, *, is_unsaved: bool = True) -> Study:
        """`study` takes the place of `shown`."""
        if study.content != shown.content:
            comes_back = self.earlier is not None and self.earlier.content == study.content
            if is_unsaved and (shown.lines != (self.source,) or shown.annotations):
                self.earlier = shown
            elif comes_back:
                self.earlier = None
            self.source = None if comes_back else study.lines[0]
        return study

    def open_game(self, shown: Study, game: Game, *, is_unsaved: bool = True) -> Study:
        """What was tried from the game stays, as long as the game has not moved on."""
        if game in (self.source, shown.lines[0]):
            return shown
        return self.open(shown, Study.of(game), is_unsaved=is_unsaved)
