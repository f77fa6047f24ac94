from backend.privacy.retention import GUESTS_KEPT_FOR
from backend.rooms.clock import DAY
from backend.wire.friends import FOLLOWING_MAX
from tests.backend.clients import PASSWORD, eventually, ok, refusal, together
from tests.backend.friends.watching import Watcher, ban, follow, friends_of
from tests.names import unique


def test_following_goes_one_way_and_may_be_repeated(site):
    me, other = site.guest(), site.guest()
    for answer in together(*[lambda: follow(me, other)] * 3):
        ok(answer)
    user = {"id": other.id, "name": other.name}
    assert ok(me.get("/me/following")) == [
        {"user": user, "online": False, "room": None, "playing": False}
    ]
    assert friends_of(other) == {}
    for _ in range(2):
        ok(me.delete(f"/me/following/{other.id}"))
    assert friends_of(me) == {}
    assert refusal(follow(me, me)) == "not_yourself"
    assert refusal(me.put("/me/following/nobody")) == "no_such_user"


def test_a_block_ends_following_both_ways_and_prevents_it_but_a_mute_does_not(site):
    me, other = site.guest(), site.guest()
    ok(follow(me, other))
    ok(follow(other, me))
    watcher = Watcher(other)
    ok(me.ignore(other, "mute"))
    assert friends_of(me)
    ok(me.ignore(other, "block"))
    watcher.until(lambda friends: not friends)
    assert refusal(follow(me, other)) == refusal(follow(other, me)) == "blocked"
    ok(me.delete(f"/me/ignored/{other.id}"))
    assert friends_of(me) == friends_of(other) == {}
    ok(follow(other, me))


def test_there_is_a_limit_to_which_the_banned_do_not_count(site):
    me, others = site.guest(), [site.guest() for _ in range(FOLLOWING_MAX + 1)]
    for other in others[1:]:
        ok(follow(me, other))
    ok(follow(me, others[1]))
    assert refusal(follow(me, others[0])) == "following_full"
    ban(site, others[1])
    ok(follow(me, others[0]))
    assert len(friends_of(me)) == FOLLOWING_MAX


def test_the_banned_are_left_out_while_the_ban_lasts(site):
    me, other = site.guest(), site.guest()
    ok(follow(me, other))
    watcher = Watcher(me)
    moderator = ban(site, other)
    watcher.until(lambda friends: not friends)
    assert refusal(follow(site.guest(), other)) == "no_such_user"
    ok(moderator.delete(f"/bans/{other.id}"))
    watcher.sees(other)


def test_a_guest_who_registers_keeps_friends_and_followers(site):
    me, other, name = site.guest(), site.guest(), unique()
    ok(follow(me, other))
    ok(follow(other, me))
    watcher = Watcher(other)
    ok(me.post("/accounts", name=name, password=PASSWORD))
    watcher.until(lambda friends: friends[me.id].user.name == name)
    assert list(friends_of(me)) == [other.id]


def test_challenges_can_be_limited_to_those_whom_one_follows(site):
    me, other = site.guest(), site.guest()
    ok(me.put("/me/privacy", limit_challenges=True))
    ok(follow(other, me))
    assert refusal(other.post("/rooms", opponent=me.name)) == "no_challenges"
    assert me.notices() == []
    ok(other.join(me.open_room(opponent=other.name)))
    ok(follow(me, other))
    assert ("challenge", other.open_room(opponent=me.name)) in me.notices()


def test_it_is_exported_and_erased_both_ways(site):
    me, other = site.guest(), site.guest()
    ok(follow(me, other))
    ok(follow(other, me))
    ok(me.put("/me/privacy", hide_presence=True))
    assert ok(me.get("/me/export"))["friends"] == {
        "following": [{"id": other.id, "name": other.name}],
        "privacy": {"hide_presence": True, "limit_challenges": False},
    }
    watcher = Watcher(other)
    ok(me.post("/me/deletion"))
    watcher.until(lambda friends: not friends)
    for table in ("follow", "privacy", "search_key"):
        assert me.id not in str(site.sql(f"SELECT * FROM {table}"))


def test_an_idle_guest_is_forgotten_though_followed(sqlite_site):
    site = sqlite_site
    me, guest = site.account(), site.guest()
    ok(follow(me, guest))
    ok(follow(guest, me))
    site.server.stop()
    site.server.skip(GUESTS_KEPT_FOR + DAY)
    site.server.start()
    eventually(lambda: guest.id not in site.everything_stored())
    assert friends_of(me) == {}
