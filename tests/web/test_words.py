import pytest

from backend.wire.chat import Phrase
from backend.wire.errors import ErrorCode
from backend.wire.rooms import Reason
from engine.rules import Outcome
from web.py.online.words import ending_text, error_text, phrase_text, time_text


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
