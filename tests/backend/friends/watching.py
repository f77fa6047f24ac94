"""Following, as a client does it."""

from backend.wire.friends import Friend, FriendChanged, Friends, FromFriends
from tests.backend.clients import Socket, ok


def follow(user, other):
    return user.put(f"/me/following/{other.id}")


def friends_of(user):
    return {friend.user.id: friend for friend in ok(user.get("/me/following"), list[Friend])}


def ban(site, user):
    """Gives the moderator who did it."""
    moderator = site.account()
    site.sql("UPDATE person SET moderator = TRUE WHERE id = ?", moderator.id)
    ok(moderator.put(f"/bans/{user.id}"))
    return moderator


class Watcher:
    """Keeps the list as the page does."""

    def __init__(self, user):
        self.socket = Socket(user.site.connect("/ws/friends"), FromFriends)
        self.socket.send("hello", token=user.token)
        self.friends = {each.user.id: each for each in self.socket.next(Friends).friends}

    def until(self, holds):
        while not holds(self.friends):
            match self.socket.next(Friends | FriendChanged):
                case Friends(friends):
                    self.friends = {each.user.id: each for each in friends}
                case FriendChanged(friend):
                    self.friends[friend.user.id] = friend

    def sees(self, other, *, online=False, playing=False, room=None):
        def holds(friends):
            friend = friends.get(other.id)
            return friend and (friend.online, friend.playing, friend.room) == (
                online,
                playing,
                room,
            )

        self.until(holds)
