from random import Random

import pytest

from engine.openings.balanced import shipped, symmetries
from engine.openings.book import Book
from engine.openings.symmetry import Canonical
from engine.rules import SIZES, Board, Game
from training.book import SHIPPED

BOOK = Book(SHIPPED.read_text("utf-8"))


@pytest.mark.parametrize("size", SIZES)
def test_every_image_has_one_key_and_the_same_moves(size):
    random = Random(size)
    for stones in [0, 1, 2, 3, 6] * 4:
        *moves, move = random.sample(Board(size).empty_points(), stones + 1)
        seen = set()
        for *played, last in symmetries(size, (*moves, move)):
            board = Game.new(size, played).board
            canonical = Canonical(board)
            back = canonical.outward(canonical.inward(last))
            assert Canonical(board.play(back)).key == Canonical(board.play(last)).key
            seen.add((canonical.key, canonical.inward(last)))
        assert len(seen) == 1


def test_keys_keep_their_stored_form_and_tell_a_shift_apart():
    assert Canonical(Game.new(15, ["h8", "i9"]).board).key == "15xhh-gg"
    assert Canonical(Game.new(15, ["g8", "h9"]).board).key == "15xgh-hg"


@pytest.mark.parametrize("size", SIZES)
def test_the_shipped_book_has_legal_lines_and_the_computers_swap2_openings(size):
    game = Game.new(size)
    while moves := BOOK.moves(game.board):
        assert moves[0].score == max(each.score for each in moves)
        assert all(game.board.is_empty(each.move) for each in moves)
        game = game.play(moves[0].move)
    assert len(game.moves) >= 3
    threes = [moves for moves in shipped(size) if len(moves) == 3]
    assert all(BOOK.moves(Game.new(size, moves).board) for moves in threes)


def test_a_book_of_another_version_is_refused():
    with pytest.raises(ValueError, match="version 1"):
        Book("# Caro's opening book, version 2\n")
