import msgspec
import pytest

from backend.wire.moderation import Report, ReportedPuzzle
from backend.wire.puzzles import TITLE_MAX, CommunityPuzzle
from engine.rules import Point
from puzzles.collection import shipped
from puzzles.puzzle import Theme
from tests.backend.clients import ok, refusal, together
from tests.backend.puzzles.authors import all_listed, look, offer, position, publish


def turned(stones):
    """Mirrored in the diagonal, with the colours swapped."""
    x, o = ([str(Point(*Point.parse(name)[::-1])) for name in stones[side]] for side in "ox")
    to_move = "o" if stones["to_move"] == "x" else "x"
    return {"size": stones["size"], "x": x, "o": o, "to_move": to_move}


@pytest.fixture(scope="module")
def moderator(shared_site):
    account = shared_site.account()
    assert shared_site.server.caro("moderator", "add", account.name).returncode == 0
    yield account
    shared_site.server.caro("moderator", "remove", account.name)


def test_the_server_works_out_the_answer_for_itself(site):
    author = site.guest()
    claims = position(2) | {"length": 9, "wins": ["a1"], "rating": 3000}
    made = ok(offer(author, claims, " <b>ສາມເປີດ</b>\n 1 "), CommunityPuzzle)
    assert (made.title, made.author.name) == ("<b>ສາມເປີດ</b> 1", author.name)
    assert (made.puzzle.length, made.puzzle.wins) == (2, ("f3",))
    assert Theme.OPEN_FOUR in made.puzzle.themes
    assert made.puzzle.rating < 2000
    assert look(site.stranger, made.puzzle.id) == made


def test_a_duplicate_is_refused_however_it_is_turned(site):
    stones, first, second = position(), site.guest(), site.guest()
    answers = together(lambda: offer(first, stones), lambda: offer(second, turned(stones)))
    won, lost = sorted(answers, key=lambda answer: answer.status_code)
    assert (won.status_code, refusal(lost)) == (201, "already_published")
    assert refusal(offer(first, stones | {"size": 20})) == "already_published"
    own = turned(msgspec.to_builtins(shipped().puzzles[0]))
    assert refusal(offer(first, own)) == "already_shipped"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"to_move": "o"}, "no_forced_win"),
        ({"o": ["a3", "g3"]}, "no_forced_win"),
        ({"x": [], "o": []}, "no_forced_win"),
        ({"x": ["b3", "c3", "d3", "e3", "f3"]}, "already_over"),
        ({"size": 11}, "bad_size"),
        ({"x": ["3b"]}, "bad_point"),
        ({"x": ["t20"]}, "off_board"),
        ({"x": ["a3"]}, "point_taken"),
        ({"to_move": "y"}, "malformed"),
    ],
)
def test_what_is_no_puzzle_is_refused_with_the_reason(site, change, code):
    author = site.guest()
    assert refusal(offer(author, position() | change)) == code
    assert ok(author.get("/puzzles", author=author.id))["puzzles"] == []


def test_a_title_is_short_and_can_be_seen(site):
    author, stones = site.guest(), position()
    for title in ("", " \u200b ", "a\x07", "a" * (TITLE_MAX + 1)):
        assert refusal(offer(author, stones, title)) == "bad_title"
    ok(offer(author, stones, "ạ" * TITLE_MAX))


def test_only_its_author_withdraws_a_puzzle_and_its_report_stays(site, moderator):
    author, other = site.guest(), site.guest()
    puzzle = publish(author, title="rude").puzzle.id
    ok(other.put(f"/puzzles/{puzzle}/vote", vote=-1))
    ok(other.post("/reports", user=author.id, offence="abuse", puzzle=puzzle))
    framed = author.post("/reports", user=other.id, offence="abuse", puzzle=puzzle)
    assert refusal(framed) == "no_such_puzzle"
    assert refusal(other.delete(f"/puzzles/{puzzle}")) == "moderator_needed"
    ok(author.delete(f"/puzzles/{puzzle}"))
    assert refusal(other.get(f"/puzzles/{puzzle}")) == "no_such_puzzle"
    assert site.sql("SELECT * FROM response WHERE puzzle = ?", puzzle) == []
    (report,) = [
        r for r in ok(moderator.get("/reports"), list[Report]) if r.accused.id == author.id
    ]
    assert report.puzzle == ReportedPuzzle(puzzle, "rude")


def test_a_moderator_removes_a_puzzle_and_a_ban_hides_the_rest(site, moderator):
    author = site.guest()
    removed, hidden = (publish(author).puzzle.id for _ in range(2))
    ok(site.guest().post("/reports", user=author.id, offence="spam", puzzle=removed))
    assert removed in moderator.get("/reports").text
    ok(moderator.delete(f"/puzzles/{removed}"))
    assert removed not in moderator.get("/reports").text
    ok(moderator.put(f"/bans/{author.id}"))
    assert refusal(moderator.get(f"/puzzles/{hidden}")) == "no_such_puzzle"
    assert ok(moderator.get("/puzzles", author=author.id))["puzzles"] == []
    assert hidden not in all_listed(moderator)
    ok(moderator.delete(f"/bans/{author.id}"))
    assert hidden in all_listed(moderator, theme="five")
    listed = ok(moderator.get("/puzzles", author=author.id))["puzzles"]
    assert [shown["puzzle"]["id"] for shown in listed] == [hidden]
