"""Comments, marks, the explorer and saved studies. It leaves no study saved."""

from dataclasses import replace

from engine.annotations import Annotation, Mark, Shape
from engine.rules import Game, Point
from web.py.analysis.links import link_of
from web.py.board.study import Study

_NAME = "ການເປີດເກມ ສາມເປີດ " * 5


def _study():
    h8, h9, k11 = map(Point.parse, ("h8", "h9", "k11"))
    marks = (
        Mark(Shape.TRIANGLE, h9),
        Mark(Shape.ARROW, h8, k11),
        Mark(Shape.LABEL, k11, None, "A"),
    )
    study = Study.of(Game.new(15, ["h8", "h9", "j10"])).at(2).play(Point.parse("i9")).at(2)
    return replace(study.annotate(Annotation(_NAME * 3, marks)), line=0)


def stops(tour):
    tour.go(f"analysis/{link_of(_study())}", ".effort")
    tour.press("engine", ".reading:not(.busy)")
    yield "a comment and marks"
    tour.press("comment", "dialog[open]")
    tour.page.fill("#field-comment", _NAME)
    tour.press("close", "dialog:not([open])")
    yield from tour.dialog("comment", ".detail")
    yield from tour.dialog("delete-move")
    yield tour.press("mark", ".pens")
    yield tour.press("more-tools", ".turned")
    tour.press("more-tools", ".tool-rows:not(.turned)")
    yield tour.press("explore", ".known-moves")
    tour.press("view", "#board:not(:has([data-stone]))", "0")
    yield tour.press("explore-in", ".known-moves small", "site")
    yield from tour.dialog("example-games")
    tour.press("explore-in", ".known-moves:not(:has(small))", "book")
    tour.press("explore", ".reading")
    tour.press("engine", ".reading.busy")
    yield tour.press("save-study", "dialog[open]")
    tour.player.submit("study-name", name=_NAME)
    tour.wait("dialog:not([open])")
    yield tour.go("studies", ".study-list")
    yield from tour.dialog("rename-study")
    yield tour.press("ask-to-delete-study", "dialog[open]")
    yield tour.press("delete-study", "#page:not(:has(.study-list))")
