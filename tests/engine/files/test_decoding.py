from random import Random

import pytest

from tests.engine.files.reading import moves, only

FILES = [
    "(;GM[4]SZ[15]PB[{0}];B[hh];W[ao];B[ih])",
    "(;CA[UTF-8]PB[{0}]PW[{1}]SZ[15];B[hh]C[{1}];W[ao]C[{0}];B[ih]C[{1}])",
    "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n1,15,0\r\n9,8,0\r\n{0}\r\n{1}\r\n-1\r\n",
    '[Black "{0}"]\n[White "{1}"]\n\n1. h8 a1 2. i8 1-0\n',
    "{0} - {1}\nh8 a1 i8",
]
GAME = "h8 a1 i8 a2 j8 a3 k8"
LATIN = ["cp1250", "cp1252", "cp1254", "cp1257", "cp1258", "iso-8859-2", "mac-roman", "cp850"]
OTHERS = ["cp874", "cp1251", "cp1253", "koi8-r", "gbk", "big5", "cp932", "euc-jp", "euc-kr"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Trần Đức Hòa", "utf-8"),
        ("ສົມສັກ", "utf-8"),
        ("ສົມສັກ", "utf-16"),
        ("Lê", "utf-8-sig"),
        ("王小明", "gbk"),
        ("中村たろう", "euc-jp"),
        ("Иван Петров", "cp1251"),
        ("Jürgen Müller", "cp1252"),
    ],
)
def test_a_name_is_read_in_its_own_encoding(name, encoding):
    assert only(FILES[0].format(name).encode(encoding)).x_name == name


def test_a_vietnamese_name_with_separate_tone_marks_is_composed():
    data = FILES[0].format("Trâ\u0300n Đư\u0301c Hoa").encode("cp1258")
    assert only(data).x_name == "Trần Đức Hoa"


@pytest.mark.parametrize("encoding", [*LATIN, *OTHERS])
def test_no_name_costs_a_move_even_if_its_encoding_is_misjudged(encoding):
    """Short names of random letters are often misjudged."""
    rng = Random(encoding)

    def letter():
        while True:
            text = bytes([rng.randrange(0x81, 0xFF), rng.randrange(0x40, 0xFF)])
            found = text.decode(encoding, "replace")[0]
            if found.isalpha() and not found.isascii():
                return found

    def name():
        if encoding in LATIN:
            return rng.choice(["", "L", "Tran H"]) + letter()
        return "".join(letter() for _ in range(rng.randint(1, 4)))

    for text in FILES * 3:
        data = text.format(name(), name()).encode(encoding)
        assert moves(data) == "h8 a1 i8", data


@pytest.mark.parametrize(
    ("gap", "encoding"),
    [
        *((gap, "cp1252") for gap in (" – ", "–", "—", "•")),
        *(("\xa0", "cp1258"), ("–", "gbk"), ("，", "gbk"), (" · ", "cp1251"), (" → ", "big5")),
    ],
)
def test_a_separator_in_an_old_encoding_parts_moves(gap, encoding):
    assert moves(gap.join(GAME.split()).encode(encoding)) == GAME


@pytest.mark.parametrize("end", ["\x1a", "\0", "\r\n\0\0\0"])
@pytest.mark.parametrize("encoding", ["ascii", "utf-16"])
def test_the_end_mark_of_an_old_program_is_dropped(end, encoding):
    assert moves(f"h8 a1 i8{end}".encode(encoding)) == "h8 a1 i8"


def test_a_name_late_in_a_large_file_counts():
    assert only(f"(;C[{'a' * 300_000}]PB[Lê Hòa])".encode()).x_name == "Lê Hòa"
