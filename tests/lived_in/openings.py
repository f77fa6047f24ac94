"""Games from a balanced opening and by Swap2: finished, under way and on offer."""

from tests.backend.clients import ok

THREE_STONES = ("h8", "h9", "k11")


def fill(lived_in):
    site, me, friend = lived_in.site, lived_in.me, lived_in.friend
    swapped = site.game(me, friend, THREE_STONES, opening="swap2").choose("take_x")
    ok(friend.act(swapped.play("i9", "g9", "j9").room, "resign"))
    by_post = {"clock": {"days": 7}}
    lived_in.balanced = site.game(me, friend, opening="balanced", **by_post).room
    lived_in.to_choose = site.game(friend, me, THREE_STONES, opening="swap2", **by_post).room
    lived_in.swap2_offered = friend.open_room(opening="swap2", **by_post)
