import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.files import GameFileError, Problem, read_games
from engine.files.decoding import MOST_BYTES
from engine.rules import Board, Game
from tests.engine.files.reading import moves, only, refusal

SAMPLES = [
    "1. h8 i9\n2. h9\n",
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,10\n8,7,20\nfirst\nsecond\n-1\n2,Caro\n",
    "(;GM[4]CA[UTF-8]SZ[15]PB[first]RE[B+R]AE[aa:bb]\n;B[hh];W[ig]C[\\]]\n(;B[hg])(;B[]))\n",
    '[Black "first"]\n[GameType "61,15"]\n\n1. h8 i9\n2. h9 white 3. -- 1-0\n',
    "15\n15\n3\n7 7\n6 8\n6 7\n",
    '<games>\n<game black="1" bresult="1"><move>h8 i9 h9</move></game>\n</games>\n',
    "https://renjuportal.com/board?mvs=778676\n",
    "https://example.org/#/analysis/v=1&size=15&moves=h8i9h9\n",
    "www.playok.com/p/?g=gm.W0JsYWNrICJhIl0gMS4gaDggaTkgMi4gaDkgKg==\n",
]
FRAGMENTS = [
    *'()[];:,.-\\"#* \n\r\0019ahtzİ٣²\ud800',
    *["AB[", "AW[aa:cc]", "AE[", "PL[W]", ";B[]", ";W[tt]", "SZ[", "1-0", "black", "9" * 5000],
    *SAMPLES,
    "first\nsecond\n1,1,0\n",
]
sizes = st.sampled_from([None, 10, 15, 20])


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 1, 2, 5, len(text)]))
        text = text[:start] + draw(st.sampled_from(FRAGMENTS) | st.text(max_size=3)) + text[end:]
    encoding = draw(st.sampled_from([None, "utf-8", "utf-16", "gbk", "latin-1"]))
    return text.encode(encoding, "replace") if encoding else text


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_the_format_is_told_from_the_content_however_it_is_saved(sample, newline, encoding):
    assert moves(sample.replace("\n", newline).encode(encoding)) == "h8 i9 h9"


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_game_may_be_pasted_in_a_code_block(sample):
    assert moves(f"```text\n{sample}```\n") == "h8 i9 h9"


@pytest.mark.parametrize(
    "data", [b"", " \n", "Just some words.", "# h8", "7,7 8,8", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR h8"]
)
def test_other_files_hold_no_game(data):
    assert refusal(data).problem is Problem.NO_GAME


@pytest.mark.parametrize("length", [10, MOST_BYTES])
def test_a_renlib_library_is_named(length):
    data = b"\xffRenLib\xff\x03\x00" + b"h8" * length
    assert refusal(data).problem is Problem.RENLIB
    assert refusal(data.decode(errors="replace")).problem is Problem.RENLIB


def test_more_than_a_megabyte_is_refused():
    assert moves("h8".ljust(MOST_BYTES)) == "h8"
    assert refusal(b"h8".ljust(MOST_BYTES + 1)).problem is Problem.TOO_LARGE
    assert refusal("ກ" * (MOST_BYTES // 2)).problem is Problem.TOO_LARGE


def test_more_than_a_thousand_levels_are_refused():
    assert moves("(;" * 1000 + "B[hh]" + ")" * 1000) == "h8"
    assert refusal("(;" * 1001 + "B[hh]" + ")" * 1001).problem is Problem.TOO_DEEP
    assert refusal("(" * 100_000).problem is Problem.TOO_DEEP


def test_a_small_file_cannot_unpack_into_a_huge_one():
    assert refusal("(;)" * 10_001).problem is Problem.TOO_MANY_GAMES
    assert refusal("(;SZ[20]" + ";AE[aa:tt]" * 1000 + ")").problem is Problem.TOO_LARGE


@pytest.mark.parametrize("start", ["h8 ", "(", "(;C[", "(;", '[A "', "Piskvorky 15x15,,\n1"])
@pytest.mark.parametrize("filler", [" ", "\n", "1", "a", "\\", '[A "', "( ", "\u0301\u0316"])
def test_a_long_repeat_reads_as_a_short_one_does(start, filler):
    """A reader that took quadratic time would not finish these."""

    def outcome(length):
        try:
            return [record.game for record in read_games(start + filler * (length // len(filler)))]
        except GameFileError as error:
            return error.problem

    # Even the shorter is past the limit on nesting.
    assert outcome(200_000) == outcome(4000)


@settings(max_examples=400)
@given(damaged() | st.binary() | st.text(), sizes)
def test_any_input_gives_legal_games_or_a_message(data, size):
    try:
        records = read_games(data, size)
    except GameFileError as error:
        message = str(error)
    else:
        assert records
        for record in records:
            assert record.game == Game.from_board(record.game.start, record.game.moves)
        message = " ".join(str(note) for record in records for note in record.notes)
    assert message.isprintable()


@pytest.mark.parametrize("seed", range(60))
def test_a_game_ends_where_playing_it_move_by_move_would(seed):
    points = Random(seed).sample(Board(10).empty_points(), 100)
    game = Game.new(10)
    while not game.outcome:
        game = game.play(points[len(game.moves)])
    assert only(" ".join(map(str, points)), 10).game == game


def test_reading_text_needs_no_numpy_or_chardet():
    code = "import sys, engine.files as f; f.read_games('h8'); "
    code += "sys.exit('numpy' in sys.modules or 'chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
