from datetime import date

import pytest

from backend.sharing.previews import KINDS
from backend.wire.accounts import Person
from backend.wire.clocks import TimeControl
from builder.catalogues import compile_catalogue
from builder.pages.frame import words_in
from web.py.i18n import language
from web.py.i18n.formats import day_text
from web.py.online import share_links
from web.py.online.words import terms_text
from web.py.puzzles.words import goal_text

CLOCKS = [None, *(TimeControl(seconds, 2) for seconds in (20, 90, 600, 10_800))]
CLOCKS += [TimeControl(per_move=30), TimeControl(days=1), TimeControl(days=3)]


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_a_preview_says_things_as_the_page_does(code):
    language.use(code, compile_catalogue(code))
    words = words_in(code)
    assert words.direction == language.direction(code)
    for number, clock in enumerate(CLOCKS):
        rated, day = number % 2 == 0, date(2027, number + 3, 9)
        assert words.terms(15, clock, rated=rated) == terms_text(15, clock, rated=rated)
        assert (words.goal(number), words.day(day)) == (goal_text(number), day_text(day))


def test_the_page_hands_out_just_the_kinds_that_the_server_has():
    assert {kind.route: kind.name for kind in KINDS} == share_links.KINDS


@pytest.mark.parametrize(
    ("code", "name", "shown"),
    [
        ("en", "An", "An"),
        ("en", "سلمى", "\u2068سلمى\u2069"),
        ("ar", "An", "\u2068An\u2069"),
        ("en", "\u202eAn\u2069", "An"),
        ("ar", "\u2069\u202eAn", "\u2068An\u2069"),
    ],
)
def test_a_name_cannot_reorder_its_sentence(code, name, shown):
    assert words_in(code).name(Person("id", name)) == shown
