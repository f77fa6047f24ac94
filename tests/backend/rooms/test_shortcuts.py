"""What the server does to save work must not show."""

from backend.wire.events import Moved, Updated
from backend.wire.rooms import SPECTATORS_NAMED
from backend.wire.sockets import Error
from tests.backend.clients import X_WINS


def seated(game):
    return [player.enter(game.room) for player in game.players]


def test_moves_that_come_together_each_have_their_own_outcome(site):
    plain, winning, unseen = site.game(), site.game(moves=X_WINS[:-1]), site.game()
    taken, repeated = site.game(moves=["h8", "h9"]), site.game(moves=["h8"])
    movers = [seated(game)[0] for game in (plain, winning, taken, repeated)]
    movers.append(unseen.host.enter(unseen.room))
    rival = plain.host.enter(plain.room)
    moves = [(0, "h8"), (8, X_WINS[-1]), (2, "h9"), (0, "h8"), (0, "h8")]
    for socket, (ply, point) in zip([*movers, rival], [*moves, (0, "a1")], strict=True):
        socket.send("move", ply=ply, point=point)
    assert movers[1].next(Moved).changes.result.value == "x"
    assert movers[2].next(Error).error.value == "point_taken"
    assert movers[3].settled().moves == movers[4].settled().moves == ("h8",)
    assert ("your_move", unseen.room) in unseen.opponent.notices()
    assert movers[0].next(Moved).point == rival.next(Moved).point
    assert len(plain.state.moves) == 1
    assert plain.opponent.notices() == []


def test_a_home_that_follows_a_game_is_as_if_read_afresh(site):
    game = site.game(clock={"seconds": 3600})
    other = site.game(game.host, clock={"days": 1})
    players, home = seated(game), game.host.home()
    home.settled()
    for ply, point in enumerate(X_WINS[:3]):
        players[ply % 2].send("move", ply=ply, point=point)
        players[ply % 2].until(lambda state, ply=ply: len(state.moves) > ply)
        assert home.settled() == game.host.home().settled()
    assert [card.id for card in home.state.rooms] == [other.room, game.room]
    game.agree("takeback")
    assert home.settled() == game.host.home().settled()
    assert (home.state.rooms[0].id, home.state.rooms[0].ply) == (game.room, 2)


def test_a_crowd_is_counted_in_steps_but_a_player_is_seen_at_once(site):
    game, size = site.game(), SPECTATORS_NAMED + 20
    host = game.host.enter(game.room)
    crowd = [site.stranger.enter(game.room) for _ in range(SPECTATORS_NAMED)]
    assert host.settled().watching == SPECTATORS_NAMED
    host.heard.clear()
    crowd += [site.stranger.knock(game.room) for _ in range(size - len(crowd))]
    host.until(lambda state: state.watching == size)
    assert sum(isinstance(one, Updated) and bool(one.changes.watching) for one in host.heard) < 20
    game.opponent.enter(game.room)
    assert host.settled().seats[1].away_since is None
    for spectator in crowd[1:]:
        spectator.close()
    host.until(lambda state: state.watching == 1)
