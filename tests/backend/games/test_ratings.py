from functools import partial

from backend.games.archive import PAGE
from backend.wire.profiles import FinishedGame, GamePage
from engine.rules import Outcome
from tests.backend.clients import X_WINS, eventually, ok, refusal, together


def live(user):
    profile = user.profile()
    return profile["ratings"]["live"], profile["careers"]["live"]["games"]


def test_a_rated_game_moves_the_profile_the_history_and_the_leaderboard(site):
    game = site.game(rated=True, moves=X_WINS[:-1])
    assert refusal(site.stranger.get(f"/games/{game.state.game}")) == "no_such_game"
    winner, loser = game.play(X_WINS[-1]).players
    ok(winner.move(game.room, 8, X_WINS[-1]))
    assert (live(winner), live(loser)) == ((1520, 1), (1480, 1))
    career = winner.profile()["careers"]["live"]
    assert (career["provisional"], [at["rating"] for at in career["history"]]) == (True, [1520])
    replay = ok(site.stranger.get(f"/games/{game.state.game}"), FinishedGame)
    assert (list(replay.moves), replay.result) == (X_WINS, Outcome.X)
    assert (replay.x.user.id, replay.x.rating, replay.x.rating_change) == (winner.id, 1500, 20)
    leaders = [leader["user"]["id"] for leader in ok(site.stranger.get("/leaderboard"))]
    assert leaders.index(winner.id) < leaders.index(loser.id)


def test_a_correspondence_game_has_its_own_deadline_and_rating(site):
    game = site.game(rated=True, clock={"days": 1}, moves=["h8", "h9"])
    site.server.skip(86000)
    game.play("a1")
    site.server.skip(86402)
    assert eventually(lambda: game.state.result) is Outcome.X
    winner = game.players[0]
    assert winner.profile()["ratings"] == {"live": 1500, "correspondence": 1520, "puzzle": 1500}
    assert winner.id in winner.get("/leaderboard", pace="correspondence").text
    assert winner.id not in winner.get("/leaderboard", pace="live").text


def test_two_games_that_end_together_are_each_rated_once(site):
    player = site.account()
    games = [site.game(player, rated=True, moves=["h8", "h9"]) for _ in range(2)]
    answers = together(*(partial(game.opponent.act, game.room, "resign") for game in games * 2))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 409, 409]
    assert live(player) == (1539, 2)
    assert sorted(live(game.opponent) for game in games) == [(1480, 1), (1481, 1)]


def test_casual_aborted_and_unplayed_games_do_not_count(site):
    host, opponent = site.account(), site.account()
    site.game(host, opponent, X_WINS)
    for action in ("abort", "resign"):
        ok(host.act(site.game(host, opponent, ["h8"], rated=True).room, action))
    assert live(host) == live(opponent) == (1500, 0)
    assert len(ok(host.get("/games", user=host.id))["games"]) == 2


def test_the_same_short_game_between_one_pair_counts_once(site):
    game = site.game(rated=True, moves=X_WINS)
    game.agree("rematch")
    assert [seat.rating_change for seat in game.play(*X_WINS).state.seats] == [None, None]
    assert live(game.host)[1] == 1
    game.agree("rematch")
    game.play(*X_WINS[:-1], "h7")
    site.game(game.host, rated=True, moves=X_WINS)
    assert live(game.host)[1] == 3


def test_history_comes_in_pages(site):
    game, played = site.game(), []
    for _ in range(PAGE + 1):
        played.append(ok(game.host.act(game.room, "resign"))["game"])
        game.agree("rematch")
    first = ok(site.stranger.get("/games", user=game.host.id), GamePage)
    second = ok(site.stranger.get("/games", user=game.host.id, before=first.next), GamePage)
    assert [listed.id for listed in first.games + second.games] == played[::-1]
    assert (len(first.games), second.next) == (PAGE, None)
    assert len(ok(game.host.get("/me/export"))["games"]) == PAGE + 1
    newer = ok(site.stranger.get("/games", user=game.host.id, until=played[-3]), GamePage)
    assert newer == GamePage(first.games[:3], None)
    assert ok(site.stranger.get("/games", user=game.host.id, until=played[0]), GamePage) == first
