"""Whatever happens in a room, it stays lawful, and each viewer's events add up to its state."""

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from backend.errors import RefusedError
from backend.rooms import play, seating
from backend.rooms.record import Record, event_between
from backend.rooms.viewer import Viewer
from backend.wire.accounts import Person
from backend.wire.chat import Said
from backend.wire.events import FromRoom, apply
from backend.wire.rights import both_have_played, readers_of, rights
from backend.wire.rooms import Action, Configure, Move, Reason, Status
from engine.openings.rule import Opening
from engine.rules import Game, Side
from tests.backend.rooms.records import OPPONENT, after_outage, waiting

USERS = st.sampled_from(["x", "o", "watcher"])
CLOCKS = [None, {"seconds": 100, "increment": 1}, {"per_move": 70}, {"days": 1}]
ACTIONS = [action for action in Action if action is not Action.JOIN]


class AnySteps(RuleBasedStateMachine):
    @initialize(
        clock=st.sampled_from(CLOCKS),
        opening=st.sampled_from(Opening),
        rated=st.booleans(),
        joined=st.booleans(),
    )
    def open_room(self, clock, opening, rated, joined):
        self.record = waiting(clock, rated=rated, size=10, opening=opening)
        self.now, self.chat = 0.0, []
        self.states = {user: self.fresh(user) for user in ("x", "o", "watcher", None)}
        if joined:
            self.join(Side.X)

    def viewer(self, user):
        ignored = ("watcher",) if user == "o" else ()
        return Viewer(user, self.record.room.seat_of(user) is not None, ignored)

    def fresh(self, user):
        viewer = self.viewer(user)
        chat = [said for said in self.chat if viewer.sees(said) is said]
        return viewer.state(self.record, chat, self.now)

    def step(self, step, *args):
        try:
            new = step(self.record, *args)
        except RefusedError:
            return False
        if new != self.record:
            self.publish(new, event_between(self.record.room, new.room, self.now))
        return True

    def publish(self, record, event):
        stored = msgspec.json.encode(record.changed(seq=event.seq))
        self.record = msgspec.json.decode(stored, type=Record)
        for user, state in self.states.items():
            sent = msgspec.json.encode(self.viewer(user).sees(event))
            self.states[user] = apply(state, msgspec.json.decode(sent, type=FromRoom))

    @rule(side=st.sampled_from(Side))
    def join(self, side):
        if not self.record.room.game and self.step(seating.join, OPPONENT, "1", side, self.now):
            self.states["o"] = self.fresh("o")

    @rule(count=st.integers(1, 9), thought=st.none() | st.floats(0, 2))
    def race_up_the_board(self, count, thought):
        for _ in range(count):
            room = self.record.room
            ply = len(room.moves)
            sent = Move(ply, f"{'cf'[ply % 2]}{ply // 2 + 1}", thought=thought)
            self.step(play.move, room.game and room.seat_on(room.actor).user.id, sent, self.now)

    @rule(user=USERS, ply=st.integers(-1, 4), point=st.sampled_from(["c1", "c6", "k1", "?"]))
    def move(self, user, ply, point):
        before = self.record
        self.step(play.move, user, Move(ply, point), self.now)
        assert self.record == before or rights(before.room, user).move

    @rule(users=st.lists(USERS, min_size=1, max_size=3), action=st.sampled_from(ACTIONS))
    def act(self, users, action):
        for user in users:
            allowed = self.states[user].may.allows(action, self.now)
            assert allowed == self.step(play.act, user, action, str(self.record.room.seq), self.now)

    @precondition(lambda self: self.record.to_move and self.record.room.offered)
    @rule(data=st.data())
    def choose(self, data):
        action = Action(data.draw(st.sampled_from(self.record.room.offered)).value)
        assert self.step(play.act, self.record.to_move, action, "", self.now)

    @rule(seconds=st.sampled_from([0.5, 30, 65, 90000]), outage=st.booleans())
    def wait(self, seconds, outage):
        self.now += seconds
        if outage:
            self.step(after_outage, self.now - seconds, self.now, 30)
            assert after_outage(self.record, self.now - seconds, self.now, 30) == self.record
        self.step(play.expire, self.now)

    @rule(users=st.lists(st.none() | USERS, max_size=4))
    def attend(self, users):
        sockets = dict(enumerate(user and Person(user, user) for user in users))
        self.step(seating.with_presence, sockets, self.now)

    @rule(user=USERS, shared=st.booleans())
    def configure(self, user, shared):
        assert self.step(seating.configure, user, Configure(shared_chat=shared)) == (user == "x")

    @rule(user=USERS)
    def say(self, user):
        room = self.record.room
        author, readers = Person(user, user), readers_of(room, user)
        self.chat.append(Said(room.seq + 1, self.now, "id", author, False, readers, "hi", None))
        self.publish(self.record, self.chat[-1])

    @invariant()
    def the_events_add_up_to_a_fresh_state(self):
        for user, state in self.states.items():
            assert msgspec.structs.replace(state, at=self.now) == self.fresh(user)

    @invariant()
    def the_game_is_lawful(self):
        room = self.record.room
        outcome = Game.new(room.size, room.moves).outcome
        assert outcome is (room.result if room.reason is Reason.LINE else None)
        assert (room.reason is None) == (room.status in (Status.WAITING, Status.PLAYING))
        assert sum(seat.score for seat in room.seats) % 1 == 0
        if room.clocks:
            runs = room.status is Status.PLAYING and not room.first_move
            assert room.clocks.running is (room.actor if runs else None)
            if room.status is Status.PLAYING and not room.settings.clock.days:
                assert bool(room.first_move) != both_have_played(room)
            assert room.reason is not Reason.TIME or both_have_played(room)
            assert min(room.clocks.x, room.clocks.o) >= 0


TestAnySteps = AnySteps.TestCase
TestAnySteps.settings = settings(max_examples=120, stateful_step_count=30)
