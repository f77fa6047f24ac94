from backend.wire.moderation import Report
from engine.rules import Outcome
from tests.backend.clients import X_WINS, ok, refusal
from tests.backend.moderation.acts import reports_on


def reported_game(moderator, reporter, accused, offence="cheating", **evidence):
    ok(reporter.post("/reports", user=accused.id, offence=offence, **evidence))
    return reports_on(moderator, accused)[-1].game


def test_a_report_from_a_room_follows_its_game_to_the_end_and_past_a_rematch(site, moderator):
    game, watcher = site.game(moves=X_WINS[:4]), site.guest()
    first = game.state.game
    shown = reported_game(moderator, watcher, game.host, room=game.room)
    assert (shown.id, list(shown.moves), shown.result) == (first, list(X_WINS[:4]), None)
    assert reported_game(moderator, game.host, watcher, room=game.room) is None
    game.play(*X_WINS[4:])
    game.agree("rematch")
    (report,) = reports_on(moderator, game.host)
    shown = ok(moderator.get(f"/reports/{report.id}"), Report).game
    assert (shown.id, shown.x.id, shown.result) == (first, game.host.id, Outcome.X)
    assert reported_game(moderator, game.opponent, game.host, room=game.room).id == first


def test_a_report_has_the_chosen_game_or_else_the_latest_between_the_two(site, moderator):
    reporter, accused = site.guest(), site.guest()
    assert reported_game(moderator, reporter, accused) is None
    in_play = site.game(reporter, accused, X_WINS[:2]).state.game
    assert reported_game(moderator, reporter, accused).id == in_play
    older, newer = (site.game(accused, reporter, X_WINS).state.game for _ in range(2))
    site.game(accused, moves=X_WINS)
    without_them = site.game(reporter, moves=X_WINS).state.game

    choices = ok(reporter.get(f"/me/opponents/{accused.id}/games"))
    assert [game["id"] for game in choices] == [newer, older]
    assert reported_game(moderator, reporter, accused).id == newer
    assert reported_game(moderator, reporter, accused, game=older).id == older
    assert reported_game(moderator, reporter, accused, "name") is None
    for game in (without_them, "nothing"):
        answer = reporter.post("/reports", user=accused.id, offence="cheating", game=game)
        assert refusal(answer) == "no_such_game"
