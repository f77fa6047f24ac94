"""The page's own code, on CPython, against a real server."""

from contextlib import suppress
from datetime import date, timedelta

import msgspec
import pytest

from backend.cluster.rate_limits import Limit
from backend.wire.practice import MOST_DAYS, Day, Practice
from backend.wire.quests import MOST_MARKS, MOST_WEEKS, Progress
from puzzles.collection import shipped
from tests.backend.clients import X_WINS, ok
from tests.loops import run
from tests.web.quests.devices import MONDAY, Device, puzzle
from web.py.play.records import Score, Tally
from web.py.sync.exchange import Exchange, Fetch, PlayerChangedError


class Line:
    """`meanwhile` happens after the server has acted, and before its answer arrives."""

    def __init__(self, user):
        self.user, self.token = user, user.token
        self.meanwhile, self.posts, self.fetched = lambda: None, 0, []

    async def get(self, path, answer):
        self.fetched.append(path.partition("?")[0])
        return self._ask("GET", path, answer)

    async def post(self, path, body, answer):
        self.posts += 1
        return self._ask("POST", path, answer, content=msgspec.json.encode(body))

    async def send(self, method, path, body):
        self.posts += 1
        answer = self.user.request(method, f"/{path}", content=msgspec.json.encode(body))
        assert answer.status_code == 204, answer.text
        self.meanwhile()

    def _ask(self, method, path, answer, **options):
        value = ok(self.user.request(method, f"/{path}", **options), answer)
        self.meanwhile()
        return value


class Online(Device):
    def connect(self, user, *, guest=False):
        self.line = Line(user)
        self.exchange = Exchange(self.quest_store, self.practice, self.line)
        return self.sign_in(user.id, user.token, guest=guest)

    def sync(self):
        run(self.exchange.run(Fetch.ALL))
        return self


def on_server(user):
    return ok(user.get("/me/quests"), Progress)


@pytest.mark.parametrize("lost", range(1, 6))
def test_two_devices_meet_in_an_account_whichever_answer_is_lost(site, lost):
    me = site.account()
    phone = Online().do(*map(puzzle, range(15))).connect(me).sync()
    laptop = Online().do(*map(puzzle, range(10, 25))).connect(me)
    answers = iter(range(1, 100))

    def lose():
        if next(answers) == lost:
            raise ConnectionError

    laptop.line.meanwhile = lose
    for _ in range(3):
        with suppress(ConnectionError):
            laptop.sync()
    assert next(answers) > lost
    assert phone.sync().progress == laptop.progress == on_server(me)
    assert phone.experience == Device().do(*map(puzzle, range(25))).experience
    assert phone.count("puzzles-250") == 25
    assert (phone.news + laptop.news).count("puzzles-25") == 1
    posts = laptop.line.posts
    assert laptop.sync().line.posts == posts


def test_after_a_game_only_the_games_are_fetched(site):
    game = site.game()
    device = Online().connect(game.host).sync()
    game.play(*X_WINS)
    ok(game.host.post("/me/quests", achievements={"beat-12": 240}))
    device.line.fetched.clear()
    run(device.exchange.run(Fetch.GAMES))
    assert device.line.fetched == ["games"]
    assert device.progress == on_server(game.host)
    assert device.earned > {"beat-12"}


def test_signing_out_leaves_nothing_on_the_device_and_signing_in_brings_it_back(site):
    me = site.account()
    device = Online().connect(me).do(puzzle(1)).sync()
    assert device.sign_out().storage == {}
    assert device.connect(me).sync().earned == {"puzzles-1"}
    assert device.news.count("puzzles-1") == 1


def test_an_answer_that_comes_after_a_change_of_player_is_dropped(site):
    an, binh = site.account(), site.account()
    ok(an.post("/me/quests", achievements={"beat-12": 240}))
    device = Online().connect(an)
    device.line.meanwhile = lambda: device.sign_out().sign_in(binh.id, binh.token)
    with pytest.raises(PlayerChangedError):
        device.sync()
    assert device.connect(binh).sync().progress == on_server(binh) == Progress()


def test_a_deed_done_during_an_exchange_is_not_taken_for_sent(site):
    me, numbers = site.account(), iter(range(100))
    device = Online().connect(me)
    device.line.meanwhile = lambda: device.do(puzzle(next(numbers)))
    device.sync().sign_out().connect(me).sync()
    assert len(on_server(me).achievements["puzzles-25"]) == next(numbers)


def test_twenty_years_of_progress_go_up_in_parcels(site):
    me, device = site.account(), Online()
    weeks = {MONDAY - timedelta(weeks=n): 2**32 - 1 for n in range(MOST_WEEKS)}
    marks = frozenset(range(2**32 - MOST_MARKS, 2**32))
    device.quest_store.take(Progress(dict.fromkeys("abcd", marks), weeks=weeks))
    assert device.connect(me).sync().progress == on_server(me)
    assert len(on_server(me).weeks) == MOST_WEEKS


@pytest.mark.parametrize("lost", range(1, 4))
def test_practice_adds_up_across_devices_whichever_answer_is_lost(site, lost):
    me, phone, laptop = site.account(), Online(), Online()
    phone.practice.count({3: (2, 0, 0)})
    phone.practice.record(Practice({"five": frozenset({0})}, {"a": 1, "b": 0}))
    laptop.practice.count({3: (1, 0, 1)})
    laptop.practice.record(Practice({"five": frozenset({2})}, {"a": 0, "b": 1, "c": 2}))
    phone.connect(me).sync()
    answers = iter(range(1, 100))

    def lose():
        if next(answers) == lost:
            raise ConnectionError

    laptop.connect(me).line.meanwhile = lose
    with pytest.raises(ConnectionError):
        laptop.sync()
    both = laptop.sync().practice.progress()
    assert both == phone.sync().practice.progress() == ok(me.get("/me/practice"), Practice)
    assert (both.lessons, phone.puzzle_store.progress.failed) == ({"five": {0, 2}}, ("c",))
    assert Tally.of(both) == Tally({3: Score(3, 0, 1)})


def test_a_tally_goes_on_after_signing_out_whether_or_not_the_server_is_heard_first(site):
    me, device = site.account(), Online()
    for heard in (True, True, True, False):
        device.connect(me)
        if heard:
            device.sync()
        device.practice.count({1: (1, 0, 0)})
        assert device.sync().sign_out().storage.keys() == {"caro.device"}
    kept = ok(me.get("/me/practice"), Practice)
    assert (Tally.of(kept).score(1).wins, len(kept.tally)) == (4, 2)


def test_every_puzzle_and_twenty_years_of_dailies_go_up_in_parcels_and_only_once(site):
    me, device = site.account(), Online()
    days = {MONDAY - timedelta(n): Day("wrhrr", True, True) for n in range(MOST_DAYS)}
    everything = Practice(puzzles=dict.fromkeys(shipped().by_id, 1610), days=days)
    device.practice.record(everything)
    posts = device.connect(me).sync().line.posts
    assert Online().connect(me).sync().practice.progress() == everything
    assert device.sync().line.posts == posts <= Limit.PRACTICE.rate.amount


def test_online_games_count_once_though_they_ended_out_of_sight(site):
    rated = site.game(moves=X_WINS, rated=True)
    me, beaten = rated.players
    slow = site.game(site.guest(), me, X_WINS, clock={"days": 3})
    given_up = site.game(me, moves=X_WINS[:2])
    ok(given_up.opponent.act(given_up.room, "resign"))
    site.game(me, moves=X_WINS[:8])
    today = date.fromtimestamp(site.server.now)
    phone, laptop = (Online(today).connect(me).sync().sync() for _ in range(2))
    assert {"online-win", "rated-win", "correspondence", "friend"} <= phone.earned
    assert not {"beat-1", "win-as-o"} & phone.earned
    assert (laptop.count("online-25"), laptop.count("wins-10"), laptop.news) == (2, 1, [])

    loser = Online(today).connect(beaten).sync()
    assert loser.earned == {"games-1", "friend"}
    site.game(slow.host, beaten, X_WINS)
    assert loser.sync().count("online-25") == 2
