from tests.backend.clients import unique


def test_a_room_is_made_as_chosen_once_the_player_has_a_nickname(site, open_tab):
    tab = open_tab("online").press("challenge").press("room-size", 10).press("room-clock", "total")
    tab.press("room-minutes", 3).press("room-listed", True).press("room-side", "o")
    tab.press("create-room").submit("nickname", name=unique()).sees("Invite a friend")
    settings = site.stranger.look(tab.address.removeprefix("room/")).settings
    assert (settings.size, settings.clock.seconds, settings.listed) == (10, 180, True)


def test_two_who_seek_the_same_clock_meet(site, open_tab):
    one, other = (open_tab("online", user=site.guest()) for _ in range(2))
    one.press("seek", 2).sees("Looking for an opponent")
    other.press("seek", 2)
    one.until(lambda: one.address == other.address != "online")
    assert one.address.startswith("room/")
