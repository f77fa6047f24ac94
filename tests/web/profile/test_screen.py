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
