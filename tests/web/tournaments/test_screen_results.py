from tests.backend.tournaments.events import SWISS, Event


def test_a_result_stands_on_the_profile_and_only_its_players_get_its_link(site, open_tab):
    event = Event(site, SWISS, 2, rounds=1)
    event.start()
    event.play_round()
    winner, loser = event.players
    stranger, own = (open_tab(f"user/{winner.name}", user=user) for user in (None, loser))
    for tab in (stranger, own):
        tab.sees("1Class 5Swiss · 2 players")
    assert f"#/tournament/{event.id}" in own.links()
    assert event.id not in stranger.markup()
