import pytest

from backend.wire.accounts import Person
from backend.wire.notices import Notice, NoticeKind, NoticePreferences, Result, wording
from backend.wire.rooms import Action, Reason


def words(kind, name="An", **details):
    return wording(Notice("id", kind, "room", Person("id", name), 0, False, **details), str)


@pytest.mark.parametrize(
    ("result", "reason", "body"),
    [
        (Result.WON, Reason.LEFT, "You won against An. Your opponent has left."),
        (Result.LOST, Reason.LEFT, "You lost against An. You left the game."),
        (Result.DRAWN, Reason.TIME, "Your game with An is a draw. Time ran out."),
        (Result.DRAWN, Reason.FULL_BOARD, "Your game with An is a draw. The board is full."),
        (None, Reason.ABORTED, "Your game with An was aborted."),
        (None, None, "Your game with An has ended."),
    ],
)
def test_game_over_says_who_won_and_why(result, reason, body):
    assert words(NoticeKind.GAME_OVER, result=result, reason=reason) == ("Game over", body)


def test_a_name_stays_text():
    assert words(NoticeKind.OFFER, "{point}", offer=Action.DRAW)[1] == "{point} offers a draw."


def test_all_but_the_daily_puzzle_and_seeking_friends_is_pushed_unless_switched_off():
    def unwanted(**switches):
        return {kind.value for kind in NoticeKind if not NoticePreferences(**switches).wants(kind)}

    assert unwanted() == {"friend_seeking", "daily_puzzle"}
    opted_in = {"daily_puzzle": True, "friend_seeking": True}
    assert unwanted(offer=False, **opted_in) == {"offer", "offer_declined"}
