import pytest

from backend.wire.events import Moved
from tests.backend.clients import X_WINS, ok, refusal


@pytest.fixture
def game(site):
    """The host has moved, and waits."""
    return site.game(clock={"days": 3}, moves=["h8"])


def plan(game, *lines, user=None, **more):
    body = {"ply": len(game.state.moves), "lines": [line.split() for line in lines]} | more
    return (user or game.host).put(f"/rooms/{game.room}/plan", **body)


def lines_of(game, user=None):
    return [
        " ".join(line) for line in ok((user or game.host).get(f"/rooms/{game.room}/plan"))["lines"]
    ]


def test_the_server_answers_and_keeps_the_lines_that_go_on(game):
    ok(plan(game, "H9 i9 g7 j10", "h9 i9 a1 a2", "h9 i9", "b1 b2", "b1 b2"))
    assert lines_of(game) == ["h9 i9 g7 j10", "h9 i9 a1 a2", "h9 i9", "b1 b2"]
    watching = game.host.site.stranger.enter(game.room)
    for _ in range(2):
        assert ok(game.opponent.move(game.room, 1, "h9"))["moves"] == ["h8", "h9", "i9"]
    assert [watching.next(Moved).point for _ in range(2)] == ["h9", "i9"]
    assert lines_of(game) == ["g7 j10", "a1 a2"]
    assert game.host.notices() == [("conditional_move", game.room)]
    assert game.opponent.notices() == [("your_move", game.room)]
    game.play("c3")
    assert (lines_of(game), game.state.may.move) == ([], True)
    game.play("c4", "g7")
    assert game.state.moves[-1] == "g7"


def test_no_one_else_can_tell_that_there_is_a_plan(site, game):
    socket, home = game.opponent.enter(game.room), game.opponent.home()
    before = socket.settled(), home.settled()
    ok(plan(game, "h9 i9"))
    assert (socket.settled(), home.settled()) == before
    assert lines_of(game, game.opponent) == []
    assert refusal(site.guest().get(f"/rooms/{game.room}/plan")) == "not_a_player"


def test_a_line_can_win_but_not_go_past_the_end(game):
    winning = " ".join(X_WINS[1:])
    assert refusal(plan(game, f"{winning} b1 b2")) == "bad_plan"
    ok(plan(game, winning))
    for ply in range(1, len(X_WINS), 2):
        ok(game.opponent.move(game.room, ply, X_WINS[ply]))
    assert (game.state.result.value, game.host.notices()) == ("x", [("game_over", game.room)])


def test_a_takeback_discards_the_plan(game):
    ok(plan(game, "h9 i9"))
    game.agree("takeback")
    assert game.play("a1", "h9").state.moves == ("a1", "h9")


def test_a_bad_plan_leaves_the_old_one(site, game):
    ok(plan(game, "h9 i9"))
    column = [f"{letter}{row}" for row in (1, 3) for letter in "abcdefghijk"]
    for bad in [
        [""],
        ["h9"],
        ["h8 i9"],
        ["h9 h9"],
        ["h9 t20"],
        ["h9 here"],
        ["h9 i9", "h9 i8"],
        [" ".join(column)],
        [f"{point} o15" for point in column],
    ]:
        assert refusal(plan(game, *bad)) == "bad_plan", bad
    assert refusal(plan(game, ply=3)) == "wrong_ply"
    assert (
        refusal(game.host.put(f"/rooms/{game.room}/plan", ply=1, lines=[], game="old"))
        == "game_over"
    )
    assert refusal(plan(game, user=game.opponent)) == "wrong_turn"
    assert refusal(plan(game, user=site.guest())) == "not_a_player"
    assert refusal(plan(site.game(moves=["h8"]), "h9 i9")) == "not_allowed"
    assert lines_of(game) == ["h9 i9"]
    ok(plan(game))
    assert lines_of(game) == []
