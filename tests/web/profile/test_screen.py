from tests.backend.clients import X_WINS, ok


def test_a_rated_win_is_on_the_leaderboard_and_the_profile_where_one_can_block(site, open_tab):
    game = site.game(moves=X_WINS, rated=True)
    winner, loser = game.players
    tab = open_tab("leaderboard", user=loser).sees(winner.name, "page")
    tab.press("pace", "correspondence").sees("Nobody has played a rated game yet.")
    tab.go(f"user/{winner.name}").sees("1 rated game").sees("Won")
    tab.press("about").press("ignore", "block").sees("Blocked.")
    assert [each["user"]["id"] for each in ok(loser.get("/me/ignored"))] == [winner.id]
    tab.go("account").press("unignore")
    assert ok(loser.get("/me/ignored")) == []


def test_a_provisional_rating_is_explained_wherever_it_shows(site, open_tab):
    game, veteran = site.game(moves=X_WINS, rated=True), site.account()
    add = "INSERT INTO rating (person, pace, points, games, established) VALUES (?, ?, ?, ?, ?)"
    site.sql(add, veteran.id, "live", 900, 30, True)
    tab = open_tab("leaderboard", user=game.host).sees("Established players")
    tab.press("rating-help").sees("Play 10 different experienced players.").press("close")
    tab.go(f"user/{game.host.name}").sees("Rated games: 1 of 30")
    tab.sees("Experienced opponents: 0 of 10")
    tab.go(f"room/{game.room}").sees("1500?").press("person", game.opponent.id)
    tab.press("rating-help").sees("Play 30 rated games.")
