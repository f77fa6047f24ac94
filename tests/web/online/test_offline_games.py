from msgspec.structs import replace

from backend.rooms import play, seating
from backend.rooms.viewer import Viewer
from backend.wire.accounts import Me
from backend.wire.clocks import TimeControl
from backend.wire.rooms import Move, Settings
from engine.rules import Side
from tests.web.rooms import Memory
from web.py.online.offline_games import OfflineGames

ME, OTHER = (Me(name, name, guest=True, moderator=False) for name in ("me", "other"))


def my_turn(room):
    settings = Settings(side="o", clock=TimeControl(days=3))
    record = seating.join(seating.opened(room, "", settings, ME, None, 0), OTHER, "game", Side.O, 0)
    record = play.move(record, OTHER.id, Move(0, "h8"), 0)
    return Viewer(ME.id, seated=True, ignored=()).state(record, (), 0)


def test_a_copy_is_dropped_once_its_game_has_moved_on_elsewhere():
    offline_games = OfflineGames(Memory())
    for room in ("same", "answered", "further on"):
        offline_games.keep(my_turn(room))
    same, _answered, further = offline_games.cards()
    offline_games.keep_only([same, replace(further, moves=("h8", "h9", "h10"))])
    assert offline_games.cards() == (same,)
    assert offline_games.find("same") == my_turn("same")


def test_a_tab_that_is_behind_neither_replaces_nor_drops_a_later_copy():
    storage, later = Memory(), replace(my_turn("room"), seq=9)
    OfflineGames(storage).keep(later)
    for wanted in (True, False):
        OfflineGames(storage).keep(my_turn("room"), wanted=wanted)
        assert OfflineGames(storage).find("room") == later
    OfflineGames(storage).keep(later, wanted=False)
    assert OfflineGames(storage).find("room") is None
