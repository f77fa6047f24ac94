"""A Swiss and an arena whose players go on through any fault, and a check of what was stored."""

import threading
import time
from collections import Counter
from contextlib import suppress
from random import Random

import httpx

from backend.wire.tournaments import Stage
from engine.rules import Outcome
from tests.backend.clients import PATIENCE, eventually, ok
from tests.backend.cluster.cluster import at
from tests.backend.tournaments.events import ARENA, SWISS, Event, pair_of, scores

ROUNDS = 4


class Entrants:
    """Each request goes to any node. The organiser asks for each round on all of them at once."""

    def __init__(self, *sites):
        self.sites, self.rounds_allowed, self.dispersed, self.failure = sites, 0, False, None
        self.swiss = Event(sites[0], SWISS, 7, rounds=ROUNDS, rated=True)
        self.arena = Event(sites[0], ARENA, 5)
        self.events = self.swiss, self.arena
        self.acknowledged = {}
        steps = [(self._play, event) for event in self.events for _ in sites]
        steps += [(self._hurry, site) for site in sites]
        self._threads = [
            threading.Thread(target=self._repeat, args=(*step, seed), daemon=True)
            for seed, step in enumerate(steps)
        ]

    def __enter__(self):
        self.arena.start()
        for thread in self._threads:
            thread.start()
        self.play_into_round(1)
        return self

    def __exit__(self, *_):
        self.dispersed = True
        for thread in self._threads:
            thread.join(PATIENCE)

    def play_into_round(self, number):
        """Returns as soon as a game of it has ended, with the next round allowed to follow."""
        self.rounds_allowed = number + 1
        self._wait(lambda view: any(game.result for game in view.games if game.round >= number))

    def finish(self):
        self.rounds_allowed = ROUNDS
        self._wait(lambda view: view.status is Stage.FINISHED)
        self.arena.until(lambda view: sum(not game.playing for game in view.games) > 2)
        self.__exit__()
        ok(self.arena.ask(self.arena.organiser, "end"))
        self.check()

    def check(self):
        sql = self.sites[0].sql
        for event in self.events:
            view = event.view()
            for site in self.sites:
                elsewhere = ok(at(site, event.organiser).get(event.path), type(view))
                assert (elsewhere.standings, elsewhere.games) == (view.standings, view.games)
            rooms = sql("SELECT id FROM room WHERE record LIKE ?", f"%{event.id}%")
            assert (len(rooms), view.ongoing) == (view.games_count, 0)
            seats = Counter((game.round, one) for game in view.games for one in pair_of(game))
            for game in view.games:
                assert game.result is event.organiser.look(game.room).result
                assert (
                    not game.result or self.acknowledged.get(game.room, game.result) is game.result
                )
            for row in view.standings:
                filed = sql("SELECT 1 FROM part WHERE person = ?", row.user.id)
                assert row.played == len(filed)
            if event is self.swiss:
                self._check_swiss(view, seats)

    def _check_swiss(self, view, seats):
        assert (set(seats.values()), len(set(map(pair_of, view.games)))) == ({1}, 3 * ROUNDS)
        points = Counter(self.swiss.view(round=number + 1).bye.id for number in range(ROUNDS))
        assert set(points.values()) == {1}
        points.update(getattr(game, game.result.value).id for game in view.games)
        assert scores(view) == {player.id: points[player.id] for player in self.swiss.players}

    def _wait(self, holds):
        def look():
            assert not self.failure
            return holds(self.swiss.view())

        eventually(look, patience=3 * PATIENCE)

    def _repeat(self, step, subject, seed):
        random = Random(seed)
        try:
            while not self.dispersed:
                with suppress(httpx.TransportError):
                    step(subject, random)
                time.sleep(random.uniform(0, 0.2))
        except Exception as error:
            self.failure = error

    def _hurry(self, site, _random):
        organiser = at(site, self.swiss.organiser)
        if organiser.get(self.swiss.path).json().get("round", ROUNDS) < self.rounds_allowed:
            self.swiss.ask(organiser, "rounds")

    def _play(self, event, random):
        """Either player may resign, so with two nodes both sometimes do at once."""
        games = random.choice(self.sites).stranger.get(event.path).json().get("games", [])
        for game in (game for game in games if game["playing"]):
            room, by_id = game["room"], {player.id: player for player in event.players}
            both = [at(random.choice(self.sites), by_id[game[side]["id"]]) for side in "xo"]
            for ply, player in enumerate(both):
                player.move(room, ply, f"h{ply + 1}")
            if (answer := random.choice(both).act(room, "resign")).is_success:
                self.acknowledged[room] = Outcome(answer.json()["result"])
