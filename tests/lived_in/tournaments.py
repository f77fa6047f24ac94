"""A waiting, a running and a finished tournament of each kind. `me` organises the Swiss ones."""

from tests.backend.clients import ok
from tests.backend.tournaments.events import ARENA, SWISS, Event
from tests.lived_in import writing

DAY = 24 * 3600


def fill(lived_in):
    """`me` is in no game here, so that no page is sent to a board."""
    site, me, others = lived_in.site, lived_in.me, lived_in.others
    names = iter(writing.TITLES)

    def event(terms, players, organiser, **more):
        return Event(site, terms, players, organiser, name=next(names), listed=True, **more)

    swiss = event(SWISS, [others[0], me, *others[1:6]], me, rounds=2)
    for _ in range(2):
        swiss.start()
        swiss.play_round()
    lived_in.swiss_finished = swiss.id

    arena = event(ARENA, [me, *others[:5]], lived_in.friend)
    arena.start()
    arena.play_round()
    ok(arena.ask(arena.organiser, "end"))
    lived_in.arena_finished = arena.id

    swiss = event(SWISS, others[:9], me, rounds=5)
    swiss.start()
    swiss.play_round()
    swiss.start()
    _set_going(swiss)
    lived_in.swiss_playing = swiss.id

    arena = event(ARENA, others[:10], lived_in.friend, minutes=360)
    game = arena.start().games[0]
    # Or they would be paired again, and miss that game.
    for player in (game.x, game.o):
        ok(arena.ask(arena.user(player), "pause"))
    arena.decide(game, game.x)
    _set_going(arena)
    lived_in.arena_playing = arena.id

    lived_in.swiss_waiting = event(SWISS, others[:20], me, rounds=5, opening="balanced").id
    tomorrow = site.server.now + DAY
    lived_in.arena_waiting = event(ARENA, others[:3], lived_in.friend, starts_at=tomorrow).id


def _set_going(event):
    """Once both have moved, only the long clock can end a game."""
    for number, game in enumerate(event.in_play()):
        for ply, point in enumerate(["h8", "h9", "j8", "g7", "j9", "k10"][: 2 + number]):
            ok(event.user((game.x, game.o)[ply % 2]).move(game.room, ply, point))
