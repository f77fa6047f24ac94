from tests.backend.clients import ok


def test_my_games_lists_a_game_and_a_vacation_begins_and_ends(site, open_tab):
    game = site.game(site.account(), clock={"days": 3})
    tab = open_tab("games", user=game.host).sees(game.opponent.name).sees("Your move")
    tab.press("vacation", "PUT").press("begin-vacation").sees("You are on vacation")
    tab.press("vacation", "DELETE").sees("A vacation stops your clocks")
    assert 'value="days" aria-pressed="true"' in tab.press("correspond").markup("dialog")


def test_a_line_on_the_private_board_is_saved_and_deleted(site, open_tab):
    game = site.game(moves=["h8"], clock={"days": 3})
    tab = open_tab(f"try/{game.room}", user=game.host).play("a1 h9").press("save-line")
    tab.sees("if a1, then h9", "plan").sees_stones(1)
    assert ok(game.host.get(f"/rooms/{game.room}/plan"))["lines"] == [["a1", "h9"]]
    tab.press("delete-plan-line")
    assert ok(game.host.get(f"/rooms/{game.room}/plan"))["lines"] == []


def test_in_swap2_the_list_names_the_opponent_and_no_line_can_be_saved(site, open_tab):
    game = site.game(moves=["h8"], clock={"days": 3}, opening="swap2")
    tab = open_tab("games", user=game.host).sees(game.opponent.name).sees("Your move")
    assert game.host.name not in tab.text("page")
    tab = open_tab(f"try/{game.room}", user=game.opponent).sees_stones(1).play("a1 h9")
    assert "conditional" not in tab.sees_stones(3).text("status")
