"""Seeded steps, legal or not, beside a model that knows players and their time, but no seats."""

from functools import cache
from random import Random

import pytest

from backend.errors import RefusedError
from backend.rooms import play, seating
from backend.wire.rooms import Action, Move, Reason, Status
from engine.openings.rule import Opening
from engine.rules import Point, Side
from tests.backend.rooms.records import OPPONENT, acted, waiting

CLOCKS = [None, {"seconds": 900, "increment": 3}, {"per_move": 70}, {"days": 1}]
OTHER = {"x": "o", "o": "x"}
CHOICES = ["take_x", "take_o", "place_two"]


@cache
def apart_from(dealt):
    """No five can be made on points that touch neither each other nor a dealt stone."""
    stones = list(map(Point.parse, dealt))
    points = (Point.parse(f"{column}{row}") for column in "acegikmo" for row in range(1, 16, 2))
    return [
        str(point)
        for point in points
        if all(max(abs(point.row - one.row), abs(point.col - one.col)) > 1 for one in stones)
    ]


class Model:
    def __init__(self, record, opener, now):
        self.record, self.opener, self.now = record, opener, now
        self.clock = record.room.settings.clock
        self.is_swap2 = record.room.settings.opening is Opening.SWAP2
        self.has_x = None if self.is_swap2 else opener
        self.placers = [None] * len(record.room.moves)
        self.fixed = len(self.placers)
        self.added_two = False
        clock = self.clock
        self.full = clock and (clock.seconds or clock.per_move or clock.days * 86400)
        self.left = dict.fromkeys(OTHER, self.full)
        self.left_at = {self.fixed: dict(self.left)}

    @property
    def actor(self):
        ply = len(self.placers)
        if self.has_x:
            return OTHER[self.has_x] if ply % 2 else self.has_x
        return OTHER[self.opener] if ply in (3, 4) else self.opener

    @property
    def choices(self):
        if self.has_x:
            return []
        return {(3, False): CHOICES, (5, True): CHOICES[:2]}.get(
            (len(self.placers), self.added_two), []
        )

    @property
    def counts(self):
        return bool(self.has_x) if self.is_swap2 else len(self.placers) >= self.fixed + 2

    @property
    def runs(self):
        return self.clock and (self.counts or self.clock.days)

    def tries(self, step, *args):
        try:
            self.record = step(self.record, *args)
        except RefusedError:
            return False
        return True

    def wait(self, seconds):
        self.now += seconds
        if self.runs:
            self.left[self.actor] -= seconds

    def stepped(self, user, *, ran):
        if self.clock and not self.clock.seconds:
            self.left = dict.fromkeys(OTHER, self.full)
        elif ran:
            self.left[user] += self.clock.increment
        self.left_at[len(self.placers)] = dict(self.left)

    def move(self, user, point):
        room, ran = self.record.room, self.runs
        is_legal = user == self.actor and not self.choices and point not in room.moves
        assert self.tries(play.move, user, Move(len(room.moves), point), self.now) == is_legal
        if is_legal:
            self.placers.append(user)
            self.stepped(user, ran=ran)

    def repeat(self, user, ply):
        before = self.record
        sent = Move(ply, before.room.moves[ply])
        assert self.tries(play.move, user, sent, self.now) == (self.placers[ply] == user)
        assert self.record is before

    def choose(self, user, choice):
        is_legal = user == self.actor and choice in self.choices
        assert self.tries(play.act, user, Action(choice), "", self.now) == is_legal
        if is_legal:
            self.added_two |= choice == "place_two"
            self.has_x = {"take_x": user, "take_o": OTHER[user]}.get(choice)
            self.fixed = len(self.placers)
            self.stepped(user, ran=False)

    def take_back(self, user):
        is_legal = bool(self.has_x) and user in self.placers[self.fixed :]
        assert self.tries(play.act, user, Action.TAKEBACK, "", self.now) == is_legal
        if is_legal:
            self.record = acted(self.record, f"{OTHER[user]} takeback", now=self.now)
            while self.placers.pop() != user:
                pass
            self.left = dict(self.left_at[len(self.placers)])

    def check(self):
        record, room = self.record, self.record.room
        assert (record.to_move, len(room.moves)) == (self.actor, len(self.placers))
        if self.has_x:
            assert room.seat_on(Side.X).user.id == self.has_x
            assert room.opening_stones == self.fixed
        if self.clock:
            assert {s.user.id: room.clocks.left(s.side, self.now) for s in room.seats} == self.left
            late = play.expire(record, record.deadline).room
            assert late.reason is (Reason.TIME if self.counts else Reason.ABORTED)
            loser = late.seat_on(late.result.winner.other).user if self.counts else late.no_show
            assert loser.id == self.actor
        for action, is_legal in [(Action.ABORT, not self.counts), (Action.DRAW, self.counts)]:
            assert self.tries(play.act, self.actor, action, "", self.now) == is_legal
            self.record = record


@pytest.mark.parametrize("clock", CLOCKS, ids=str)
@pytest.mark.parametrize("opening", Opening)
def test_turns_sides_and_time_follow_the_players(opening, clock):
    for seed in range(12):
        random = Random(seed)
        side = random.choice(list(Side))
        record = seating.join(waiting(clock, opening=opening), OPPONENT, str(seed), side, 0)
        model, dealt = Model(record, side.value, 0), record.room.moves
        for _game in range(2):
            assert model.record.room.moves == dealt
            for _step in range(random.randrange(40)):
                user = random.choice([model.actor, model.actor, OTHER[model.actor]])
                model.wait(random.choice([0, 0.5, 1.5]))
                roll = random.random()
                if roll < 0.5:
                    model.move(user, random.choice(apart_from(dealt)))
                elif roll < 0.75:
                    model.choose(user, random.choice(CHOICES))
                elif roll < 0.9:
                    model.take_back(user)
                elif model.placers:
                    model.repeat(user, random.randrange(len(model.placers)))
                model.check()
            again = acted(model.record, "o resign", "x rematch", "o rematch", now=model.now)
            assert again.room.status is Status.PLAYING
            model = Model(again, OTHER[model.opener], model.now)
        assert [seat.score for seat in model.record.room.seats] == [2, 0]
