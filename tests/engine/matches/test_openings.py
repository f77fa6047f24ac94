import pytest

from engine.matches.openings import OpeningsError, read_openings
from engine.rules import Game

TEXT = "# Sizes, then moves.\n15 i5 d8\n\n20\tT20  a1 # corners\n10\n"
OPENINGS = [Game.new(15, ["i5", "d8"]), Game.new(20, ["t20", "a1"]), Game.new(10)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_line_is_a_size_and_its_moves(encoding, newline):
    assert read_openings(TEXT.replace("\n", newline).encode(encoding)) == OPENINGS


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("h8 i9", "size must come first"),
        ("19 h8", "not 19"),
        ("15 h8 h8", "h8 is taken"),
        ("10 k1", "k1 is off"),
        ("15 h8 zz", "'zz' is not a point"),
        ("15 a1 a2 b1 b2 c1 c2 d1 d2 e1", "already over"),
    ],
)
def test_an_error_names_the_line(line, complaint):
    with pytest.raises(OpeningsError, match=f"line 3: .*{complaint}"):
        read_openings(f"# first\n15 h8\n{line}\n")


def test_a_file_without_openings_is_refused():
    with pytest.raises(OpeningsError, match="no openings"):
        read_openings("# nothing\n")
