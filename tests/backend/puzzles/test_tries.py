from functools import partial

from backend.wire.elo import START, Rating
from backend.wire.export import Export
from engine.rules import Point
from engine.slices import finish
from puzzles.collection import shipped
from puzzles.judging import solution
from tests.backend.clients import PASSWORD, ok, refusal, together
from tests.backend.puzzles.authors import patiently, publish


def of_length(length):
    return [puzzle for puzzle in shipped().puzzles if puzzle.length == length]


def line(puzzle):
    moves = finish(solution(puzzle.board, puzzle.length, Point.parse(puzzle.wins[0])))
    return list(map(str, moves))


def send(user, puzzle, moves=()):
    return patiently(user, "/me/tries", puzzle=puzzle.id, moves=moves)


def test_only_a_first_try_moves_the_rating(site):
    me, expected = site.account(), Rating()
    (win, unfinished, failed, *_), defence = of_length(2), of_length(0)[0]
    for puzzle, moves, solved in [
        (win, line(win), True),
        (unfinished, line(unfinished)[:1], False),
        (failed, [], False),
        (defence, defence.wins, True),
    ]:
        expected = expected.after(solved, Rating(puzzle.rating))
        assert ok(send(me, puzzle, moves)) == {"rating": expected.points, "tries": expected.games}
    ok(send(me, win, line(win)))
    ok(send(me, failed, line(failed)))
    assert ok(me.get("/me/tries")) == {"rating": expected.points, "tries": 4}
    profile = me.profile()
    assert profile["ratings"] == {"live": START, "correspondence": START, "puzzle": expected.points}
    assert [point["rating"] for point in profile["puzzles"]["history"]][3:] == [expected.points]
    assert me.id not in me.get("/leaderboard").text

    tries = ok(me.get("/me/export"), Export).puzzles.tries
    assert [one.solved for one in tries] == [True, False, False, True]
    ok(me.post("/me/deletion", password=PASSWORD))
    assert site.sql("SELECT * FROM attempt WHERE person = ?", me.id) == []


def test_tries_that_come_together_each_count_once(site):
    me = site.account()
    for answer in together(*[partial(send, me, puzzle) for puzzle in of_length(1)[:3] * 2]):
        ok(answer)
    expected = Rating()
    for one in ok(me.get("/me/export"), Export).puzzles.tries:
        expected = expected.after(0, Rating(shipped().by_id[one.puzzle].rating))
    assert ok(me.get("/me/tries")) == {"rating": expected.points, "tries": 3}


def test_only_accounts_and_shipped_puzzles_are_rated(site):
    guest = site.guest()
    assert refusal(send(guest, of_length(1)[0])) == "account_needed"
    assert refusal(send(site.account(), publish(guest).puzzle, ["f3"])) == "no_such_puzzle"
