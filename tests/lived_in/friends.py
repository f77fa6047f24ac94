"""`me` follows people who are online, playing, hiding and away, and one of them seeks a game."""

from backend.wire.accounts import Avatar
from tests.backend.clients import ok


def fill(lived_in):
    me, friend, others = lived_in.me, lived_in.friend, lived_in.others
    for person, avatar in zip([me, friend, *others[13:]], Avatar, strict=False):
        ok(person.put("/me/avatar", avatar=avatar.value))
    followed = (friend, *others[:4], *others[40:49])
    for other in followed:
        ok(me.put(f"/me/following/{other.id}"))
    ok(friend.put(f"/me/following/{me.id}"))
    seeker, idle, hidden = others[40:43]
    ok(hidden.put("/me/privacy", hide_presence=True, limit_challenges=True))
    for person in (seeker, idle, hidden):
        person.home()
    wishes = ok(me.get("/me/notices/preferences")) | {"friend_seeking": True}
    ok(me.put("/me/notices/preferences", **wishes))
    seeker.open_room(listed=True, clock={"days": 3})
