"""A room's openings, and the room of a tournament's game."""

from tests.backend.clients import ok
from tests.backend.tournaments.events import SWISS, Event
from tests.lived_in.history import LONGEST_CLOCK
from tests.lived_in.openings import THREE_STONES


def stops(tour):
    lived_in = tour.lived_in
    yield tour.go(f"room/{lived_in.swap2_offered}", "[data-action=join]")
    yield tour.go(f"room/{lived_in.balanced}", "[data-stone]")
    yield tour.go(f"room/{lived_in.to_choose}", "#choices")
    yield from _swap2(tour)
    yield from _tournament_game(tour)


def _swap2(tour):
    game = tour.lived_in.site.game(tour.me, tour.friend, opening="swap2", clock=LONGEST_CLOCK)
    socket = tour.friend.enter(game.room)
    tour.go(f"room/{game.room}", "[data-step=place_three]")
    yield "placing three"
    game.play(*THREE_STONES)
    tour.wait("[data-step=first_choice]")
    yield "waiting for a choice"
    game.choose("place_two").play("i9", "g9")
    tour.wait("#choices")
    yield "second choice"
    yield tour.press("act", ".seat.o", "take_o")
    ok(tour.friend.act(game.room, "resign"))
    game.agree("rematch")
    game.play(*THREE_STONES)
    tour.wait("#choices [value=place_two]")
    yield "first choice"
    ok(tour.me.act(game.room, "abort"))
    socket.close()


def _tournament_game(tour):
    players = [tour.me, tour.friend]
    terms = SWISS | {"name": tour.friend.name, "rounds": 1, "chat_open": False}
    event = Event(tour.lived_in.site, terms, players, tour.friend)
    (game,) = event.start().games
    tour.go(f"room/{game.room}", "#tools [href*=tournament]")
    yield "tournament game"
    ok(tour.friend.act(game.room, "resign"))
    tour.wait("#way-back")
    # Its few seconds would run out while the stop is inspected.
    yield tour.press("stay", "#status [href*=tournament]")
