"""A tournament on a real server, driven over plain HTTP."""

from backend.wire.tournaments import FromTournament, Stage, Tournament
from tests.backend.clients import Socket, eventually, ok

CLOCK = {"seconds": 3 * 3600}
SWISS = {"name": "Class 5", "kind": "swiss", "rounds": 3, "clock": CLOCK}
ARENA = {"name": "Evening", "kind": "arena", "minutes": 60, "clock": CLOCK}


class Event:
    """`players` is how many to make, or a list of them. They join in order."""

    def __init__(self, site, terms, players=0, organiser=None, **more):
        self.site, self.organiser, self.players = site, organiser or site.guest(), []
        self.id = ok(self.organiser.post("/tournaments", **terms | more))["id"]
        self.path = f"/tournaments/{self.id}"
        if isinstance(players, int):
            players = [
                site.account() if more.get("rated") else site.guest() for _ in range(players)
            ]
        for player in players:
            self.join(player)

    def ask(self, user, action):
        return user.post(f"{self.path}/{action}")

    def join(self, user):
        ok(self.ask(user, "join"))
        self.players += [] if user in self.players else [user]
        return user

    def start(self):
        return ok(self.ask(self.organiser, "rounds"), Tournament)

    def view(self, user=None, **query):
        return ok((user or self.site.stranger).get(self.path, **query), Tournament)

    def until(self, holds):
        return eventually(lambda: holds(view := self.view()) and view)

    def finished(self):
        return self.until(lambda view: view.status is Stage.FINISHED)

    def user(self, person):
        return next(player for player in self.players if player.id == person.id)

    def row(self, person):
        return self.view(self.user(person)).me

    def in_play(self):
        return [game for game in self.view().games if game.playing]

    def decide(self, game, winner=None):
        """In a game with a free opening, after one move each. With no `winner` it is drawn."""
        x, o = self.user(game.x), self.user(game.o)
        ok(x.move(game.room, 0, "e5"))
        ok(o.move(game.room, 1, "e6"))
        if winner:
            ok((o if winner.id == x.id else x).act(game.room, "resign"))
        else:
            ok(x.act(game.room, "draw"))
            ok(o.act(game.room, "draw"))

    def play_round(self):
        """Whoever joined first wins each game."""
        for game in self.in_play():
            self.decide(game, min(map(self.user, (game.x, game.o)), key=self.players.index))

    def correct(self, game, result):
        return self.organiser.put(f"{self.path}/results/{game.room}", result=result)

    def remove(self, person):
        return self.organiser.delete(f"{self.path}/players/{person.id}")

    def watch(self, user=None):
        socket = Socket(self.site.connect(f"/ws/tournament/{self.id}"), FromTournament)
        socket.send("hello", token=user and user.token)
        return socket


def pair_of(game):
    return frozenset((game.x.id, game.o.id))


def scores(view):
    return {row.user.id: row.score for row in view.standings}
