from tests.names import unique


def test_a_room_is_made_as_chosen_once_the_player_has_a_nickname(site, open_tab):
    tab = open_tab("online").press("challenge").press("room-size", 10).press("room-clock", "total")
    tab.press("room-minutes", 3).press("room-listed", True).press("room-side", "o")
    tab.press("room-opening", "swap2")
    tab.press("create-room").submit("nickname", name=unique()).sees("Looking for an opponent")
    settings = site.stranger.look(tab.address.removeprefix("room/")).settings
    assert (settings.size, settings.clock.seconds, settings.listed) == (10, 180, True)
    assert (settings.opening.value, settings.side) == ("swap2", "random")


def test_two_who_seek_the_same_clock_meet(site, open_tab):
    one, other = (open_tab("online", user=site.guest()) for _ in range(2))
    one.press("seek", 2).sees("Looking for an opponent")
    other.press("seek", 2)
    one.until(lambda: one.address == other.address != "online")
    assert one.address.startswith("room/")


def test_a_guest_is_urged_to_make_an_account_for_a_slow_game_and_may_go_on_without(site, open_tab):
    advice = "may forget a guest"
    tab = open_tab("online").press("challenge")
    assert advice not in tab.text()
    tab.press("room-clock", "days").sees(advice)
    tab.press("create-room").submit("nickname", name=unique()).sees("Invite a friend")

    tab.go("online").press("challenge").press("room-days", 7).sees(advice).press("register-first")
    tab.submit("register", password="long enough").press("go-on").sees("Days for each move")
    assert advice not in tab.text()
    tab.press("create-room").sees("Invite a friend")
    assert site.stranger.look(tab.address.removeprefix("room/")).settings.clock.days == 7
