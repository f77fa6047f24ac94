"""A whole study, to and from a file."""

from dataclasses import replace

from engine.files import Note, Record, Remark, write_sgf
from engine.files.sgf_study import read_study
from web.py.analysis import overlay
from web.py.board.picture import Picture
from web.py.board.study import Study


def imported(record: Record) -> tuple[Study, tuple[Note, ...]]:
    """It opens at the end of the main line."""
    read = read_study(record)
    study = Study(read.lines, annotations=read.annotations, name=read.name)
    notes = record.notes if read.is_whole else (*record.notes, Note(Remark.LEFT_OUT))
    return study.at(len(record.game.moves)), notes


def sgf_of(study: Study) -> str:
    game, *variations = study.lines
    return write_sgf(game, variations=variations, annotations=study.annotations, title=study.name)


def picture_of(study: Study) -> Picture:
    marks = overlay.marks(study.annotation.marks, study.game.size)
    return replace(Picture.of(study.shown), overlay=str(marks))
