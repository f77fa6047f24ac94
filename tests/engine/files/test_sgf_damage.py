"""SGF as careless programs, forums and wrong encodings leave it."""

import pytest

from engine.files import Problem, write_sgf
from engine.files.sgf import read_sgf
from engine.rules import Game
from tests.engine.files.reading import moves, only

GOOD = "(;GM[4]PB[good];B[aa]\n(;W[bb])\n(;W[cc]))\n"


@pytest.mark.parametrize(
    "name", ["Lan[2k]", "[club] Lan", "Lan[2k] (Hue)", "Lan [1], [2] and more", "Lan :] x", "[[a]]"]
)
@pytest.mark.parametrize("following", ["", "PW[Mai]", "\n"])
def test_a_bracket_that_is_not_escaped_stays_in_its_value(name, following):
    text = f"(;PB[{name}]{following};B[aa]C[{name}];W[ih]C[{name}])"
    assert (only(text).x_name, moves(text)) == (name, "a15 i8")


def test_an_opening_bracket_needs_no_closing_one():
    assert moves("(;C[a [ b];B[aa]C[[]Name[x\\]y];W[ih]) see [1]]") == "a15 i8"


@pytest.mark.parametrize("stray", ["\n-----\n", "\n> ", ",", " … ", "\n=\n"])
def test_punctuation_between_properties_is_passed_over(stray):
    assert moves(f"(;SZ[15]{stray}PB[Lan]{stray};B[aa]{stray};W[ih]{stray})") == "a15 i8"


@pytest.mark.parametrize("word", ["黑淺", "淽方", "淺淽", "淽淺"])
def test_chinese_that_was_read_as_latin_loses_no_move(word):
    text = f"(;PB[{word}]SZ[10];B[aa]C[{word}];W[bb]C[{word}])"
    assert moves(text.encode("gbk").decode("latin-1")) == "a10 b9"


@pytest.mark.parametrize("word", ["Lé", "Jos\\é"])
def test_latin_that_was_read_as_chinese_loses_no_move(word):
    text = f"(;PB[{word}]SZ[10];B[aa]C[{word}];W[bb]C[{word}])"
    assert moves(text.encode("latin-1").decode("gbk")) == "a10 b9"


@pytest.mark.parametrize("name", ["é;B[hh", "é];B[hh", "é]PW[x", "é])", "é\\"])
def test_a_name_that_looks_like_a_move_reads_back(name):
    record = only(write_sgf(Game.new(15), name))
    assert (record.x_name, record.game.moves) == (name, ())


@pytest.mark.parametrize(
    ("bad", "problem", "line"),
    [
        ("(;SZ[19];B[aa])", Problem.UNSUPPORTED_SIZE, 4),
        ("(;B[aa];W[aa];B[bb])", Problem.REPEATED_POINT, 4),
        ("(;GM[4];B[aa] oops\n(;W[bb])\n(;W[cc]))", Problem.UNREADABLE, 4),
        ("(;GM[4];B[aa]\n;W[bb]", Problem.CUT_OFF, 5),
        ("(;GM[4];B[aa]);W[bb])", Problem.UNREADABLE, 4),
    ],
)
def test_the_games_round_a_bad_one_are_read(bad, problem, line):
    errors = []
    records = read_sgf([f"{GOOD}{bad}\n{GOOD}{GOOD}"], None, errors.append)
    assert [(record.x_name, len(record.game.moves)) for record in records] == [("good", 2)] * 3
    assert [(error.problem, error.line) for error in errors] == [(problem, line)]


def test_each_of_many_unclosed_games_is_reported_once():
    errors = []
    assert not list(read_sgf(["(;GM[4];B[aa]\n" * 500], None, errors.append))
    assert [error.line for error in errors] == list(range(1, 501))
