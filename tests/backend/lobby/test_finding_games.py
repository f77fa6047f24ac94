from backend.wire.lobby import Lobby, Paired
from backend.wire.rooms import Reason, Status
from tests.backend.clients import X_WINS, ok, refusal


def shown(user, *rooms):
    lobby = ok(user.get("/lobby"), Lobby)
    return [[card.id for card in part if card.id in rooms] for part in (lobby.open, lobby.playing)]


def test_the_lobby_shows_listed_rooms_and_games_that_can_be_watched(site):
    host = site.guest()
    listed, game = host.open_room(listed=True), site.game(listed=True)
    hidden = [
        host.open_room(),
        host.open_room(listed=True, opponent=game.host.name),
        site.game().room,
        site.game(listed=True, spectators=False).room,
        site.game(listed=True, moves=X_WINS).room,
    ]
    assert shown(site.stranger, listed, game.room, *hidden) == [[listed], [game.room]]


def test_the_lobby_hides_a_room_whose_host_has_left(site):
    host = site.guest()
    room = host.open_room(listed=True)
    site.server.skip(60)
    assert shown(host, room) == [[], []]
    host.enter(room)
    assert shown(host, room) == [[room], []]


def test_a_challenge_arrives_at_once_and_keeps_its_seat(site):
    host, friend = site.guest(), site.guest()
    mine, theirs = host.home(), friend.home()
    assert theirs.settled().challenges == ()
    room = host.open_room(opponent=friend.name.upper())
    assert theirs.until(lambda home: home.challenges).challenges[0].id == room
    assert refusal(site.guest().join(room)) == "not_invited"
    assert refusal(host.post("/rooms", opponent=host.name)) == "not_yourself"
    ok(friend.join(room))
    for socket in (mine, theirs):
        home = socket.settled()
        assert (home.challenges, [card.status for card in home.rooms]) == ((), [Status.PLAYING])
    ok(friend.act(room, "resign"))
    assert mine.settled().rooms == ()
    assert ok(host.get("/me/opponents")) == [{"id": friend.id, "name": friend.name}]


def test_a_challenge_can_be_declined(site):
    host, friend = site.guest(), site.guest()
    room = host.open_room(opponent=friend.name, spectators=False)
    ok(friend.act(room, "close"))
    assert host.look(room).reason is Reason.DECLINED
    assert friend.home().settled().challenges == ()


def test_quick_pairing_starts_one_game_for_each_pair(site):
    users = [site.account() for _ in range(4)]
    sockets = [user.home() for user in users]
    for socket in sockets:
        socket.send("seek", size=10, rated=True, clock={"per_move": 41})
    rooms = [socket.next(Paired).room for socket in sockets]
    assert [rooms.count(room) for room in rooms] == [2] * 4
    for user, socket, room in zip(users, sockets, rooms, strict=True):
        assert (socket.settled().seek, len(socket.state.rooms)) == (None, 1)
        assert user.look(room).may.side


def test_a_seek_ends_with_its_socket_or_on_request(site):
    guest = site.guest()
    seeking, other_tab = guest.home(), guest.home()
    assert seeking.refused("seek", rated=True) == "account_needed"
    assert seeking.refused("seek", size=9) == "bad_size"
    for stop in (lambda: other_tab.send("unseek"), seeking.close):
        seeking.send("seek", clock={"per_move": 42})
        other_tab.until(lambda home: home.seek)
        stop()
        other_tab.until(lambda home: not home.seek)


def test_the_home_socket_needs_a_token(site):
    assert site.stranger.home().turned_away() == "sign_in_needed"


def test_a_challenge_with_an_opening_is_kept_from_a_client_that_knows_none(site):
    host, friend = site.guest(), site.guest()
    free, swap2 = (host.open_room(opponent=friend.name, opening=one) for one in ("free", "swap2"))
    home = friend.home().settled()
    assert [card.id for card in home.challenges] == [free]
    assert [card.id for card in home.all_challenges] == [free, swap2]
