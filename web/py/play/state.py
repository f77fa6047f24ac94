"""All that the play screen shows."""

from dataclasses import dataclass, field
from functools import cached_property

from engine.blocked_ends import BlockedLine
from engine.reasons import Hint
from engine.rules import Side
from web.py.board.picture import Picture
from web.py.play.coaching import HeldMove, with_lines, with_warning
from web.py.play.learner import Learner
from web.py.play.local_game import LocalGame
from web.py.play.records import Tally
from web.py.play.rule_notes import with_note
from web.py.play.verdict import verdict


@dataclass(frozen=True)
class PlayState:
    local_game: LocalGame
    tally: Tally = field(default_factory=Tally)
    viewing: int | None = None
    """How many moves are shown, when looking back."""
    hint: Hint | None = None
    wants_hint: bool = False
    can_restore: bool = False
    learner: Learner = field(default_factory=Learner)
    lessons_done: frozenset[str] = frozenset()
    note: BlockedLine | None = None
    held: HeldMove | None = None

    @cached_property
    def picture(self) -> Picture:
        game = self.local_game.game
        if self.viewing is not None:
            return Picture.of(game.until(self.viewing), tells_threats=True)
        placing = game.turn if self.local_game.can_place else None
        picture = Picture.of(game, placing, tells_threats=True)
        if outcome := self.local_game.outcome:
            return with_lines(picture, verdict(game, outcome, None).lines)
        if self.held:
            return with_warning(picture, self.held)
        if self.note and not self.hint:
            return with_note(picture, self.note)
        return picture.with_hint(self.hint)

    @property
    def ply(self) -> int:
        return len(self.local_game.game.moves) if self.viewing is None else self.viewing

    @property
    def my_side(self) -> Side | None:
        local_game = self.local_game
        return local_game.side if local_game.level and not local_game.step else None
