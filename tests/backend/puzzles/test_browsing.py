from functools import partial

import pytest

from backend.puzzles.catalogue import PAGE
from backend.wire.export import Export
from backend.wire.puzzles import PuzzlePage
from tests.backend.clients import ok, refusal, together
from tests.backend.puzzles.authors import WIN_IN_TWO, all_listed, look, patiently, publish


def test_puzzles_are_listed_by_age_votes_difficulty_and_theme(site):
    author, voter = site.guest(), site.guest()
    made = [publish(author, 1 if number else 2).puzzle for number in range(PAGE + 1)]
    ids = [puzzle.id for puzzle in made]

    def listed(**query):
        pages = [
            ok(voter.get("/puzzles", author=author.id, page=page, **query), PuzzlePage)
            for page in (1, 2)
        ]
        assert [page.more for page in pages] == [bool(pages[1].puzzles), False]
        theirs = [shown.puzzle.id for page in pages for shown in page.puzzles]
        assert [one for one in all_listed(voter, **query) if one in ids] == theirs
        return theirs

    newest = ids[::-1]
    assert listed() == newest
    ok(voter.put(f"/puzzles/{ids[3]}/vote", vote=1))
    ok(voter.put(f"/puzzles/{ids[-1]}/vote", vote=-1))
    ok(patiently(voter, "/me/solves", puzzle=ids[1], moves=["f3"]))
    best = listed(order="best")
    assert (best[:3], best[-1]) == ([ids[3], ids[1], ids[-2]], ids[-1])
    ratings = {puzzle.id: puzzle.rating for puzzle in made}
    assert len(set(ratings.values())) > 1
    assert listed(order="easiest") == sorted(newest, key=ratings.get)
    assert listed(order="hardest") == sorted(newest, key=ratings.get, reverse=True)
    assert listed(theme="open-four") == ids[:1]
    assert listed(theme="five") == ids[:0:-1]
    assert listed(theme="dead-five") == []


@pytest.mark.parametrize("query", ["page=0", f"page={10**30}", "order=old", "theme=%25"])
def test_a_bad_query_gets_a_named_error(site, query):
    assert refusal(site.stranger.request("GET", f"/puzzles?{query}")) == "malformed"


def test_each_person_has_one_vote_and_the_author_none(site):
    author, voter, other = site.guest(), site.guest(), site.guest()
    puzzle = publish(author).puzzle.id
    path = f"/puzzles/{puzzle}/vote"
    votes = [partial(who.put, path, vote=1) for who in (voter, other) * 3]
    assert all(answer.is_success for answer in together(*votes))
    assert (look(voter, puzzle).vote, look(author, puzzle).vote) == (1, 0)
    assert [ok(voter.put(path, vote=vote))["score"] for vote in (1, -1, 0)] == [2, 0, 1]
    assert refusal(voter.put(path, vote=2)) == "malformed"
    assert refusal(author.put(path, vote=1)) == "not_yourself"
    assert refusal(voter.put("/puzzles/nothing/vote", vote=1)) == "no_such_puzzle"


def test_a_solve_is_checked_and_counted_once(site):
    author, solver = site.guest(), site.guest()
    puzzle = publish(author, 2).puzzle.id

    def send(who, moves):
        return patiently(who, "/me/solves", puzzle=puzzle, moves=moves)

    # The second wins only because the defender looks away.
    for wrong in ([], ["b3", "o1", "f3"], ["f3"], ["f3", "f3"]):
        assert refusal(send(solver, wrong)) == "not_solved"
    assert refusal(send(solver, ["?"])) == "bad_point"
    assert [ok(send(who, WIN_IN_TWO))["solves"] for who in (author, solver, solver)] == [0, 1, 1]
    assert (look(solver, puzzle).solved, look(site.stranger, puzzle).solved) == (True, False)


def test_puzzles_and_votes_are_exported_and_erased(site):
    me, other = site.guest(), site.guest()
    mine, theirs = publish(me, title=f"by {me.id}"), publish(other).puzzle.id
    ok(me.put(f"/puzzles/{theirs}/vote", vote=1))
    ok(patiently(me, "/me/solves", puzzle=theirs, moves=["f3"]))
    data = ok(me.get("/me/export"), Export).puzzles
    assert (data.published, data.votes, data.solved) == ((mine,), {theirs: 1}, (theirs,))
    ok(me.post("/me/deletion"))
    assert (look(other, theirs).score, look(other, theirs).solves) == (0, 1)
    assert mine.title not in site.everything_stored()
    assert site.sql("SELECT * FROM response WHERE person = ?", me.id) == []
