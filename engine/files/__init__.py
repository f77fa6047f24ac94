"""Games in and out of files. Needs no NumPy, so the page can import it."""

from engine.files.move_list import write_move_list
from engine.files.problems import GameFileError, Problem
from engine.files.psq import write_psq
from engine.files.reading import read_all_games, read_games
from engine.files.records import Note, Record, Remark
from engine.files.sgf import write_sgf

__all__ = [
    "GameFileError",
    "Note",
    "Problem",
    "Record",
    "Remark",
    "read_all_games",
    "read_games",
    "write_move_list",
    "write_psq",
    "write_sgf",
]
