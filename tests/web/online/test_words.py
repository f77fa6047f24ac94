from itertools import product

import pytest

from backend.rooms.viewer import Viewer
from backend.wire.accounts import Person
from backend.wire.chat import Phrase, Said
from backend.wire.errors import ErrorCode
from backend.wire.rights import readers_of
from backend.wire.rooms import Reason, Settings, Status
from engine.rules import Outcome
from tests.web.rooms import X, state_of
from web.py.online.words import ending_text, error_text, phrase_text, readers_text, time_text


def test_every_code_from_the_server_has_words():
    assert all(map(error_text, [None, *ErrorCode]))
    assert len(set(map(phrase_text, Phrase))) == len(Phrase)
    assert len({ending_text(reason, Outcome.X) for reason in Reason}) == len(Reason)


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0, "0:00"), (0.1, "0:01"), (59.5, "1:00"), (3725, "1:02:05"), (93_600, "1 d 2 h")],
)
def test_a_clock_shows_zero_only_when_time_is_up(seconds, text):
    assert time_text(seconds) == text


@pytest.mark.parametrize(
    ("author", "rated", "shared", "status"),
    list(
        product([X.id, "watcher"], [False, True], [False, True], [Status.PLAYING, Status.FINISHED])
    ),
)
def test_the_chats_label_says_who_the_server_would_show_a_message(author, rated, shared, status):
    state = state_of(author, "", Settings(rated=rated, shared_chat=shared), status=status)
    said = Said(1, 0, "id", Person(author, author), False, readers_of(state, author), "hi", None)
    is_player = author == X.id
    other_side_reads = Viewer("reader", seated=not is_player, ignored=()).sees(said) is said
    start = {
        (True, False): "Only the two players can read",
        (True, True): "Spectators can read",
        (False, False): "Only spectators can read",
        (False, True): "The players can read",
    }
    assert readers_text(state, author).startswith(start[is_player, other_side_reads])
