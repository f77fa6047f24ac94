from base64 import b64encode, urlsafe_b64encode

import pytest

from engine.files import Problem
from engine.files.reading import study_link
from engine.rules import Board, Game, Point, Side
from tests.engine.files.reading import all_moves, moves, only, refusal

STUDY = "v=1&size=15&moves=h8a15o1&moves=h8i9"
LINKS = [
    f"https://caro.example/?lang=lo#/analysis/{STUDY}",
    f"caro.example/#/review/{STUDY}".replace("&", "&amp;"),
    "https://www.gomocalc.com/#/h8a15o1",
    "gomocalc.com/#/H8A15O1",
    "https://www.playok.com/p/?g=gm+h8a15o1#3",
    "https://www.playok.com/p/?l=en&g=gm%2Bh8a15o1",
    "https://renjuportal.com/board?mvs=7700ee",
    "https://v1.renjuportal.com/board/?mv=7700EE&x=1",
]


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize(
    "around", ["{}", "Xem ván 2 này: {}.", "({}), and then a1?", "<{}>", "ເບິ່ງ{}ເດີ້", "[{0}]({0})"]
)
def test_a_link_gives_its_moves_whatever_stands_round_it(link, around):
    assert moves(around.format(link)) == "h8 a15 o1"


@pytest.mark.parametrize("encode", [b64encode, urlsafe_b64encode])
def test_a_playok_link_may_hold_the_whole_text(encode):
    text = '[Black "Lê???>>>"]\n[GameType "61,10"]\n1. h8 i9 1-0'
    record = only(f"https://www.playok.com/p/?g=gm.{encode(text.encode()).decode().rstrip('=')}")
    assert (record.x_name, record.game) == ("Lê???>>>", Game.new(10, ["h8", "i9"]))


def test_our_own_link_has_a_size_and_a_set_up_position():
    game = only("https://caro.example/#/analysis/v=1&size=10&x=a1b1&o=c1&turn=o&moves=d1e1").game
    start = Board.set_up(10, [Point(0, 0), Point(1, 0)], [Point(2, 0)], Side.O)
    assert game == Game.from_board(start, ["d1", "e1"])


def test_a_link_without_a_size_takes_the_one_given():
    assert only("gomocalc.com/#/e5", 10).game.size == 10


def test_each_link_is_a_game():
    assert all_moves("gomocalc.com/#/a1\nrenjuportal.com/board?mvs=777 gomocalc.com/#/b2") == [
        "a1",
        "game 2, line 2: cannot make sense of '777'",
        "b2",
    ]


@pytest.mark.parametrize(
    "link",
    [
        "https://www.playok.com/p/?g=gm123456#8",
        "Here: https://caro.example/#/game/a1b2c3.",
        "www.gomocalc.com/#/",
    ],
)
def test_a_link_without_moves_says_so(link):
    assert refusal(link).problem is Problem.LINK_WITHOUT_MOVES


def test_a_study_keeps_its_variations_unless_a_file_only_quotes_it():
    assert study_link(f"Look: {LINKS[0]}.") == STUDY
    assert study_link(f"(;C[{LINKS[0]}];B[aa])") is None
    assert study_link(LINKS[2]) is None
