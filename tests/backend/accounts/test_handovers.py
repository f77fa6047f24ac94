from functools import partial

from backend.accounts.handovers import VALID_FOR
from tests.backend.clients import User, ok, refusal, together


def offer(user):
    return ok(user.post("/me/handovers"))["code"]


def test_a_code_signs_one_other_browser_in(site):
    game = site.game()
    code = offer(game.host)
    assert code not in site.everything_stored()
    answers = together(*[partial(site.stranger.post, "/handovers", code=code)] * 3)
    assert [refusal(answer) for answer in answers if answer.is_error] == ["bad_handover"] * 2
    (other,) = (User(site, ok(answer)) for answer in answers if answer.is_success)
    assert (other.id, other.token != game.host.token) == (game.host.id, True)
    ok(game.host.delete("/sessions"))
    ok(other.move(game.room, 0, "h8"))


def test_a_code_ends_with_time_with_the_next_one_and_with_its_sign_in(site):
    guest = site.guest()
    for end in (
        lambda: site.server.skip(VALID_FOR),
        lambda: offer(guest),
        lambda: ok(guest.delete("/sessions")),
    ):
        code = offer(guest)
        end()
        assert refusal(site.stranger.post("/handovers", code=code)) == "bad_handover"
