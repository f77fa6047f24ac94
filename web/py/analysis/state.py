"""All that the analysis board shows, and its picture."""

from dataclasses import dataclass, replace
from functools import cached_property

import htpy as h

from engine.position import Position
from engine.review import Progress
from engine.rules import Board, Point, Side
from engine.verdicts import Candidate
from web.py.analysis import overlay
from web.py.analysis.actions import Source
from web.py.analysis.explorer import Findings
from web.py.analysis.marking import Pen
from web.py.board.picture import Badge, Picture
from web.py.board.study import Study


@dataclass(frozen=True)
class AnalysisState:
    study: Study
    progress: Progress | None = None
    engine_on: bool = True
    thinking: bool = False
    shows_threats: bool = False
    can_restore: bool = False
    pen: Pen | None = None
    """Set while a tap makes a mark."""
    source: Source | None = None
    """Set while the explorer is open."""
    findings: Findings | None = None
    is_saved: bool = False
    shows_more_tools: bool = False
    online: bool = False

    @cached_property
    def picture(self) -> Picture:
        game, size = self.study.shown, self.study.game.size
        placing = None if game.outcome or self.pen else game.turn
        picture = Picture.of(game, placing, tells_threats=True)
        scores: list[tuple[Point, float]] = []
        forks = self.study.next_moves
        rings = forks if len(forks) > 1 else []
        if self.pen:
            rings = [self.pen.start] if self.pen.start else []
        elif self.source:
            scores = [each[:2] for each in self.findings.moves] if self.findings else []
        elif self.shows_threats and not game.outcome:
            picture = replace(picture, badges=threat_badges(game.board))
        elif self.progress:
            assessment = self.progress.assessment
            picture = picture.with_hint(assessment.hints[0])
            scores = [(each.move, chance(each)) for each in assessment.analysis.candidates]
        marks = self.study.annotation.marks
        layers = h.fragment[
            overlay.rings(rings, size),
            overlay.marks((mark for mark in marks if mark.end), size),
            overlay.chances(scores, size),
            overlay.marks((mark for mark in marks if not mark.end), size),
        ]
        return replace(picture, overlay=str(layers))


def chance(candidate: Candidate) -> float:
    """Only a proof is certain."""
    score = (1 + candidate.value) / 2
    return score if candidate.proof else min(max(score, 0.01), 0.99)


def threat_badges(board: Board) -> tuple[Badge, ...]:
    """For each side and point, the most that a stone there would make."""
    position, badges = Position(board), []
    for colour, side in enumerate(Side):
        kinds = {"3": position.threes, "4": position.fours, "5": position.wins}
        made = {cell: text for text, kind in kinds.items() for cell in position.cells(kind(colour))}
        badges += [Badge(position.point(cell), side.value, text) for cell, text in made.items()]
    return tuple(badges)
