"""The board's markup, and the controls that every screen with a board has."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, lru_cache

import htpy as h
from markupsafe import Markup

from engine.rules import COLUMNS, Game, Point, Side
from web.py.board.actions import GIVE_UP, PLACE, STEP, VIEW, ZOOM
from web.py.board.picture import Badge, Stroke
from web.py.i18n.language import _
from web.py.ui.actions import CLOSE
from web.py.ui.controls import button, danger_button, icon, icon_button
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog

# Written out rather than built element by element, which would take 35 ms on the largest board.
_POINT = '<div id="point-{0}" role="gridcell" data-point="{0}" aria-label="{0}"></div>'


def ruling(columns: int, rows: int, *, squares: bool = False) -> h.Element:
    """Squared paper, in a drawing whose unit is a square and whose points lie at halves.

    The lines cross at the points, or with `squares` run between them.
    """
    start, width, height = (0, columns, rows) if squares else (0.5, columns - 1, rows - 1)
    across = "".join(f"M{start} {start + row}h{width}" for row in range(height + 1))
    down = "".join(f"M{start + col} {start}v{height}" for col in range(width + 1))
    return h.path(".ruling", d=across + down, stroke="#b7cde2", stroke_width="0.04")


def edge(size: int, *, squares: bool = False) -> h.Element:
    # Round squares it lies a little inside the board, so that none of its width is cut off.
    inset = 0.05 if squares else 0.5
    side = f"{size - 2 * inset:g}"
    return h.rect(".edge", x=f"{inset}", y=f"{inset}", width=side, height=side, fill="none")


def either_grid(draw: Callable[[bool], h.Node]) -> h.Node:
    """Drawn for intersections and for squares. The style sheet shows what the player has chosen."""
    return [h.g(".on-lines")[draw(False)], h.g(".in-squares", display="none")[draw(True)]]


def paper(size: int) -> h.Node:
    return either_grid(
        lambda squares: [ruling(size, size, squares=squares), edge(size, squares=squares)]
    )


def coordinates(size: int) -> h.Element:
    gap = 0.016 * size
    return h.g(".coordinates", font_size=f"{0.025 * size:.3f}", text_anchor="middle", fill="#667")[
        (h.text(x=f"{i}.5", y=f"{size + 1.4 * gap:.2f}")[COLUMNS[i]] for i in range(size)),
        (h.text(x=f"{-gap:.2f}", y=f"{size - i - 0.5}", dy=".35em")[i + 1] for i in range(size)),
    ]


@cache
def sheet(size: int) -> Markup:
    """All that `#board` holds when it is empty. Stones and marks are attributes of its points."""
    rows = ("".join(_POINT.format(Point(col, row)) for col in range(size)) for row in range(size))
    box = f"0 0 {size} {size}"

    def ruler(axis: str, labels: Iterable[object]) -> h.Element:
        marks = Markup("".join(f'<i data-label="{label}"></i>' for label in labels))
        return h.div(f".ruler.{axis}", aria_hidden="true")[h.div[marks]]

    return Markup(
        h.fragment[
            h.div(".window")[
                h.div(".sheet", data_size=size)[
                    h.svg(viewBox=box, aria_hidden="true")[paper(size)],
                    h.svg(".strokes", viewBox=box, aria_hidden="true"),
                    h.div(".points", role="grid", tabindex=0, aria_describedby="position")[
                        [h.div(role="row")[Markup(row)] for row in rows][::-1]
                    ],
                    h.svg(".overlay", viewBox=box, aria_hidden="true"),
                ],
                h.div(".cuts"),
            ],
            ruler("letters", COLUMNS[:size]),
            ruler("digits", range(size, 0, -1)),
            h.button(".zoom", ZOOM.attributes, type="button", hidden=True)[
                icon(Icon.ZOOM_IN), icon(Icon.ZOOM_OUT)
            ],
        ]
    )


def strokes(marks: Iterable[Stroke], rows: int) -> h.Fragment:
    def at(point: Point) -> str:
        return f"{point.col + 0.5} {rows - point.row - 0.5}"

    return h.fragment[
        (h.path(f".stroke.{kind}", d=f"M{at(start)}L{at(end)}") for kind, start, end in marks)
    ]


def badges(marks: Collection[Badge], size: int) -> h.Fragment:
    sharing = Counter(badge.point for badge in marks)

    def one(point: Point, kind: str, text: str) -> h.Element:
        place = f"translate({point.col + 0.5} {size - point.row - 0.5})"
        if sharing[point] > 1:
            shift = -0.2 if kind == "x" else 0.2
            place += f" translate({shift} {shift}) scale(.75)"
        classes = {"badge": True, kind: True, "faint": kind != "rank" and text == "3"}
        return h.g(class_=classes, transform=place)[h.circle(r=".38"), h.text(dy=".35em")[text]]

    return h.fragment[(one(*badge) for badge in marks)]


def crosshair(point: Point, size: int) -> h.Element:
    """Shows which point is chosen, even under a finger."""
    x, y = point.col + 0.5, size - point.row - 0.5
    return h.path(".crosshair", d=f"M.5 {y}h{size - 1}M{x} .5v{size - 1}")


def preview_prompt(point: Point) -> h.Node:
    return [
        h.p(".detail")[_("Tap the point again to place your stone.")],
        h.div(".buttons")[button(_("Play {point}").format(point=point), PLACE, primary=True)],
    ]


def looking_back(length: int) -> h.Node:
    return [
        h.p(".title")[_("Looking back")],
        h.div(".buttons")[button(_("Back to the game"), VIEW(length))],
    ]


def dead_five_note() -> h.Element:
    return h.p(".detail.dead-five")[
        _("Dead five: exactly five in a row does not win when both ends are blocked.")
    ]


def stepper(ply: int, length: int, *, zoomed: bool) -> h.Node:
    zoom = (Icon.ZOOM_OUT, _("Zoom out")) if zoomed else (Icon.ZOOM_IN, _("Zoom in"))
    return [step_buttons(ply, length), icon_button(*zoom, ZOOM)]


def step_buttons(ply: int, length: int) -> h.Node:
    return [
        icon_button(Icon.FIRST, _("Go to the start"), VIEW(0), enabled=ply > 0),
        icon_button(Icon.BACK, _("Previous move"), STEP(-1), enabled=ply > 0),
        h.span(".count")[f"{ply} / {length}"],
        icon_button(Icon.FORWARD, _("Next move"), STEP(1), enabled=ply < length),
        icon_button(Icon.LAST, _("Go to the last move"), VIEW(length), enabled=ply < length),
    ]


@lru_cache(maxsize=1024)
def _move(ply: int, side: Side, name: str, current: bool) -> str:
    mark = "step" if current else None
    control = h.button(VIEW(ply).attributes, class_=side.value, aria_current=mark)
    return str(control[h.small[ply], f" {name}"])


def move_list(game: Game, ply: int, comments: Mapping[int, Markup] | None = None) -> Markup:
    """`ply` moves are on the board. `comments` follow the moves whose numbers they have."""
    after = (comments or {}).get
    return Markup(
        "".join(
            f"{_move(i + 1, game.mover(i), str(point), i + 1 == ply)}{after(i + 1, '')}"
            for i, point in enumerate(game.moves)
        )
    )


def resign_dialog() -> Dialog:
    buttons = [button(_("Keep playing"), CLOSE), danger_button(_("Resign"), GIVE_UP)]
    return Dialog(_("Resign this game?"), h.div(".buttons")[buttons])
