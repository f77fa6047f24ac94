import json
from pathlib import Path
from random import Random

from msgspec.structs import replace

from backend.wire.chat import Say
from backend.wire.errors import ErrorCode
from backend.wire.rooms import Move
from backend.wire.sockets import Error
from tests.web.rooms import Memory, X, session_in, state_of
from web.py.online.identity import Identity, Seated
from web.py.online.unsent import Pending, Unsent

# Read here, since `tests.released.past` needs a database driver that Pyodide lacks.
RELEASED = Path(__file__).parents[2] / "released/0.1.0/storage.json"


def test_two_tabs_and_two_people_lose_nothing_of_each_others():
    random, storage, model = Random(12), Memory(), []
    tabs = [Unsent(storage), Unsent(storage)]
    for step in range(200):
        if model and random.random() < 0.4:
            sent = model.pop(random.randrange(len(model)))
            assert [tab.remove(sent.room, sent.message) for tab in tabs] == [True, False]
        else:
            message = random.choice([Move(step, "h8"), Say("hello", id=str(step))])
            model.append(Pending(random.choice("ab"), random.choice("rs"), step, message))
            random.choice(tabs).add(model[-1])
        for user in ("a", "b", None):
            assert random.choice(tabs).of(user) == [each for each in model if each.user == user]


def test_a_move_that_the_release_stored_goes_to_one_person():
    storage = Memory(json.loads(RELEASED.read_bytes())["localStorage"])
    (room,) = json.loads(storage["caro.outbox"])["moves"]
    unsent = Unsent(storage)
    assert unsent.of(None) == []
    assert [(each.room, each.message.point) for each in unsent.of("first")] == [(room, "j11")]
    assert (unsent.of("second"), len(unsent.of("first"))) == ([], 1)


def test_old_messages_make_way_but_moves_never_do():
    unsent, move = Unsent(Memory()), Pending("a", "room", 0, Move(0, "h8"))
    messages = [Pending("a", "room", 0, Say("hello", id=str(n))) for n in range(201)]
    for each in (move, *messages):
        unsent.add(each)
    assert unsent.of("a") == [move, *messages[1:]]


def test_a_tab_that_is_behind_does_not_judge_a_later_move():
    behind = session_in(state_of(X.id, seq=3))
    later = Pending(X.id, "room", 5, Move(2, "j10", "game"))
    assert (behind.restore([later]), behind.move) == ([], None)
    level = session_in(state_of(X.id, "h8 i9", seq=5))
    assert (level.restore([later]), level.move) == ([], later.message)
    ahead = session_in(state_of(X.id, "h8 i9 a1", seq=6))
    assert (ahead.restore([later]), ahead.move) == ([later.message], None)
    assert ahead.restore([replace(later, room="another")]) == []


def test_a_message_that_comes_too_fast_waits_and_a_bad_one_is_given_back():
    room_session = session_in(state_of(X.id))
    say = room_session.say("hello")
    assert room_session.refuse(Error(ErrorCode.RATE_LIMITED, "chat", say.id)) is None
    assert room_session.unacknowledged == [say]
    assert room_session.refuse(Error(ErrorCode.BAD_TEXT, "chat", say.id)) == say
    assert room_session.unacknowledged == []


def test_a_device_knows_only_the_owner_of_its_token_and_its_latest_seats():
    storage = Memory()
    tabs = [Identity(storage), Identity(storage)]
    tabs[0].set_owner("secret", "a")
    for n in range(51):
        tabs[n % 2].set_seated(str(n), Seated("a"))
    assert (tabs[1].owner("secret"), tabs[1].owner("another")) == ("a", None)
    assert [tabs[0].seated(room) for room in ("0", "1", "50")] == [None, Seated("a"), Seated("a")]
    assert "secret" not in storage["caro.identity"]
