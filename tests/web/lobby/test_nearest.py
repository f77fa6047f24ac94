from backend.wire.accounts import Person
from backend.wire.clocks import TimeControl
from backend.wire.lobby import OpenGame, Seek
from backend.wire.rooms import Seat, Settings
from web.py.lobby.nearest import nearest

BLITZ = TimeControl(seconds=180, increment=2)
GAMES = {
    "same": Settings(clock=BLITZ),
    "longer": Settings(clock=TimeControl(seconds=300)),
    "rated": Settings(clock=BLITZ, rated=True),
    "smaller": Settings(clock=BLITZ, size=10),
    "no clock": Settings(),
    "days": Settings(clock=TimeControl(days=1)),
}


def in_order(*, may_be_rated):
    host = Seat(Person("id", "name"), None, False)
    games = [OpenGame(name, host, settings) for name, settings in reversed(GAMES.items())]
    while game := nearest(Seek(clock=BLITZ), games, may_be_rated=may_be_rated):
        games.remove(game)
        yield game.id


def test_the_most_alike_comes_first_and_a_game_of_days_never():
    assert [*in_order(may_be_rated=True)] == ["same", "longer", "rated", "smaller", "no clock"]
    assert "rated" not in in_order(may_be_rated=False)
