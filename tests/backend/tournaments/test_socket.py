from backend.wire.lobby import Paired
from backend.wire.tournaments import Tournament, Wall
from tests.backend.clients import ok
from tests.backend.tournaments.events import ARENA, SWISS, Event


def until(socket, kind, holds):
    while not holds(message := socket.next(kind)):
        pass
    return message


def test_a_player_is_told_of_their_game_and_a_projector_sees_the_stones(site):
    for terms in (SWISS, ARENA):
        event = Event(site, terms, 3)
        player, projector = event.watch(event.players[0]), event.watch()
        assert player.next(Tournament).me.user.id == event.players[0].id
        assert projector.next(Tournament).me is None
        projector.send("watch", wall=True)
        assert projector.next(Wall).rooms == ()
        event.join(site.guest())
        until(projector, Tournament, lambda view: view.players == 4)
        games = event.start().games
        room = player.next(Paired).room
        assert room == event.row(event.players[0]).room
        assert ("paired", event.row(event.players[1]).room) in event.players[1].notices()
        ok(event.user(games[1].x).move(games[1].room, 0, "h8"))
        wall = until(projector, Wall, lambda wall: any(room.moves for room in wall.rooms))
        assert [(room.id, room.moves) for room in wall.rooms] == [
            (games[0].room, ()),
            (games[1].room, ("h8",)),
        ]
        ok(event.ask(event.organiser, "end"))
        until(player, Tournament, lambda view: view.ending)
        assert not any(isinstance(message, Wall) for message in player.heard)
        assert not any(isinstance(message, Paired) for message in projector.heard)


def test_each_socket_has_its_own_pages_and_a_wrong_id_is_refused(site):
    event = Event(site, SWISS, 2)
    event.decide(event.start().games[0])
    event.start()
    one, other = event.watch(), event.watch()
    assert [len(socket.next(Tournament).games) for socket in (one, other)] == [2, 2]
    one.send("watch", round=1)
    until(one, Tournament, lambda view: [game.round for game in view.games] == [1])
    event.join(site.guest())
    views = [until(each, Tournament, lambda view: view.players == 3) for each in (one, other)]
    assert [len(view.games) for view in views] == [1, 2]
    event.id = "nothing"
    assert event.watch().turned_away() == "no_such_tournament"
