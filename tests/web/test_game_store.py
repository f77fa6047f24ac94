from engine.rules import Game
from tests.web.quests.devices import Storage
from web.py.play.records import Sittings
from web.py.play.sitting import Sitting
from web.py.play.store import GameStore
from web.py.saved import Saved


def sitting(moves):
    return Sitting(Game.new(15, moves.split()))


def test_a_tab_knows_when_another_has_written():
    storage = Storage()
    one, other = GameStore(storage), GameStore(storage)
    one.save(sitting("h8"), sitting("a1"))
    assert (one.is_stale, other.is_stale) == (False, True)
    assert other.load() == (sitting("h8"), sitting("a1"))
    assert not other.is_stale


def test_a_game_that_a_tab_of_the_first_release_writes_over_is_offered_back():
    storage = Storage()
    store, old_tab = GameStore(storage), Saved(storage, "caro.game", Sittings)
    store.save(sitting("h8 i9 h9"), None)
    for moves, offered in (("h8", sitting("h8 i9 h9")), ("h8 i9 h9 i8", None)):
        old_tab.save(Sittings.of(sitting(moves), None))
        assert store.load() == (sitting(moves), offered)
