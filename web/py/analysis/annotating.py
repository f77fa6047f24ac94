"""Commenting on the position on show, and marking it."""

from dataclasses import replace

from engine.annotations import Annotation, Mark, Shape, tidy_comment, within_limits
from engine.rules import Game, Point
from web.py.analysis.actions import CLEAR_MARKS, COMMENT, COMMENT_FORM, SHAPE, CommentFields
from web.py.analysis.annotation_views import COMMENT_FIELD, comment_dialog
from web.py.analysis.editor import EditingScreen
from web.py.analysis.marking import Marks, Pen, toggled
from web.py.board.study import Study
from web.py.i18n.language import _
from web.py.shell.errors import RefusalError


class AnnotatingScreen(EditingScreen):
    """Has the actions for comments and marks. A subclass gives `study` and `change`."""

    study: Study
    pen: Pen | None = None
    _draft: tuple[tuple[Game, str], str] | None = None
    """A position and its comment, and what was typed in its place when the dialog closed."""

    def change(self, study: Study) -> None:
        raise NotImplementedError

    def mark_with(self, pen: Pen, point: Point) -> None:
        self.pen, marks = pen.touch(self.study.annotation.marks, point)
        self._set_marks(marks)

    def mark_by_drag(self, start: Point, end: Point) -> None:
        if not self.editor:
            mark = Mark(Shape.TRIANGLE, start) if start == end else Mark(Shape.ARROW, start, end)
            self._set_marks(toggled(self.study.annotation.marks, mark))

    @SHAPE.handler
    def do_shape(self, shape: Shape) -> None:
        self.pen = Pen(shape)

    @CLEAR_MARKS.handler
    def do_clear_marks(self) -> None:
        self._set_marks(())

    @COMMENT.handler
    def do_comment(self) -> None:
        study = self.study
        place = study.shown, study.annotation.comment
        draft = self._draft[1] if self._draft and self._draft[0] == place else None

        def keep_draft() -> None:
            typed = self.app.document.field_text(COMMENT_FIELD)
            if tidy_comment(typed) not in ("", study.annotation.comment):
                self._draft = place, typed
            elif draft:
                self._draft = None

        self.app.overlays.open_dialog(lambda: comment_dialog(study, draft), keep_draft)

    @COMMENT_FORM.handler
    def do_comment_form(self, fields: CommentFields) -> None:
        study = self._with(replace(self.study.annotation, comment=tidy_comment(fields.comment)))
        self.app.overlays.close_dialog()
        self._draft = None
        self.change(study)

    def _set_marks(self, marks: Marks) -> None:
        try:
            self.change(self._with(replace(self.study.annotation, marks=marks)))
        except RefusalError as refusal:
            self.app.overlays.report(refusal)

    def _with(self, annotation: Annotation) -> Study:
        study = self.study.annotate(annotation)
        if not within_limits(study.annotations):
            raise RefusalError(_("There is no room for so many comments or marks."))
        return study
