"""Tournaments set up and played through the API, for pages to look at."""

from backend.wire.tournaments import Tournament
from tests.backend.clients import X_WINS, eventually, ok


class Event:
    def __init__(self, site, players=0, *, organiser=None, **settings):
        self.site, self.organiser = site, organiser or site.guest()
        length = {"minutes": 30} if settings.get("kind") == "arena" else {"rounds": 2}
        settings = {"name": "Class cup", "kind": "swiss", "clock": {"seconds": 600}} | settings
        self.id = ok(self.organiser.post("/tournaments", **length | settings))["id"]
        self.path, self.route = f"/tournaments/{self.id}", f"tournament/{self.id}"
        self.people = {}
        self.players = [self.join(site.guest()) for _ in range(players)]

    def join(self, user):
        ok(user.post(f"{self.path}/join"))
        self.people[user.id] = user
        return user

    def look(self, user=None):
        return ok((user or self.organiser).get(self.path), Tournament)

    def start(self):
        ok(self.organiser.post(f"{self.path}/rounds"))
        return self

    def in_play(self):
        return eventually(lambda: [game for game in self.look().games if game.playing])

    def play(self, game, points=X_WINS):
        players = self.people[game.x.id], self.people[game.o.id]
        for ply, point in enumerate(points, len(players[0].look(game.room).moves)):
            ok(players[ply % 2].move(game.room, ply, point))

    def play_round(self):
        """X wins every game."""
        for game in self.in_play():
            self.play(game)
        return self

    def end(self):
        ok(self.organiser.post(f"{self.path}/end"))
        return self
