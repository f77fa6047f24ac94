"""The controls for comments and marks."""

import htpy as h

from engine.annotations import LONGEST_COMMENT, Mark, Shape
from web.py.analysis.actions import CLEAR_MARKS, COMMENT_FORM, SHAPE
from web.py.analysis.marking import Pen
from web.py.analysis.overlay import shape_icon
from web.py.board.study import Study
from web.py.i18n.language import _
from web.py.ui.controls import form, icon_button
from web.py.ui.icons import Icon
from web.py.ui.layout import Dialog

COMMENT_FIELD = "field-comment"
_PENS = (Shape.TRIANGLE, Shape.SQUARE, Shape.CIRCLE, Shape.LABEL, Shape.ARROW)


def shape_name(shape: Shape) -> str:
    return {
        Shape.TRIANGLE: _("Triangle"),
        Shape.SQUARE: _("Square"),
        Shape.CIRCLE: _("Circle"),
        Shape.CROSS: _("Cross"),
        Shape.LABEL: _("Letter"),
        Shape.ARROW: _("Arrow"),
        Shape.LINE: _("Straight line"),
    }[shape]


def pen_controls(pen: Pen, marks: tuple[Mark, ...]) -> h.Node:
    advice = _("Tap a point to mark it. Tap again to take the mark off.")
    if pen.shape is Shape.ARROW:
        advice = _("Tap where the arrow ends.") if pen.start else _("Tap where the arrow starts.")
    return [
        h.div(".pens", role="group", aria_label=_("Marks"))[
            (
                h.button(
                    ".icon-button",
                    SHAPE(shape).attributes,
                    aria_label=shape_name(shape),
                    title=shape_name(shape),
                    aria_pressed=str(shape is pen.shape).lower(),
                )[shape_icon(shape)]
                for shape in _PENS
            ),
            icon_button(Icon.ERASE, _("Clear the marks"), CLEAR_MARKS, enabled=bool(marks)),
        ],
        h.p(".detail")[advice],
    ]


def marks_in_words(marks: tuple[Mark, ...]) -> h.Node:
    """For a screen reader."""
    words = ((shape_name(shape), text, point, end) for shape, point, end, text in marks)
    texts = (" ".join(map(str, filter(None, each))) for each in words)
    return bool(marks) and h.p(".unseen")[", ".join(texts)]


def comment_note(comment: str) -> h.Element:
    """A long one scrolls, so the keyboard must reach it."""
    return h.p(".comment", dir="auto", tabindex=0)[comment]


def comment_dialog(study: Study, draft: str | None) -> Dialog:
    title = _("Comment on the start")
    if moves := study.shown.moves:
        title = _("Comment on move {n}, {point}").format(n=len(moves), point=moves[-1])
    comment = draft or study.annotation.comment
    box = h.textarea(
        id=COMMENT_FIELD,
        name="comment",
        rows=6,
        maxlength=LONGEST_COMMENT,
        autofocus=not comment,
        dir="auto",
    )
    field = h.label(".field")[_("Comment"), box[comment]]
    note = h.p(".detail")[_("You typed this earlier. Press Done to keep it.")] if draft else None
    return Dialog(title, [note, form(COMMENT_FORM, _("Done"), field)])
