import pytest

from engine.openings.book import Book
from engine.rules import Game
from engine.thinking import Effort
from training.book import BookWriter


def test_a_move_is_worth_what_the_best_answer_leaves():
    writer, board = BookWriter(Effort(10, 10)), Game.new(10, ["e5", "f6", "e6"]).board
    writer.grow(board, 4)
    book = Book(writer.text())
    answered = [(each, book.moves(board.play(each.move))) for each in book.moves(board)]
    scores = [each.score + answers[0].score for each, answers in answered if answers]
    assert len(book) == 4
    assert scores
    assert scores == pytest.approx([1] * len(scores), abs=0.011)
