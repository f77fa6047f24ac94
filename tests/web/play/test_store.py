from engine.rules import Game
from tests.web.quests.devices import Storage
from web.py.play.local_game import LocalGame
from web.py.play.records import SavedGames
from web.py.play.store import GameStore
from web.py.storage.saved import Saved


def local_game(moves):
    return LocalGame(Game.new(15, moves.split()))


def test_a_tab_knows_when_another_has_written():
    storage = Storage()
    one, other = GameStore(storage), GameStore(storage)
    one.save(local_game("h8"), local_game("a1"))
    assert (one.is_stale, other.is_stale) == (False, True)
    assert other.load() == (local_game("h8"), local_game("a1"))
    assert not other.is_stale


def test_a_game_that_a_tab_of_the_first_release_writes_over_is_offered_back():
    storage = Storage()
    store, old_tab = GameStore(storage), Saved(storage, "caro.game", SavedGames)
    store.save(local_game("h8 i9 h9"), None)
    for moves, offered in (("h8", local_game("h8 i9 h9")), ("h8 i9 h9 i8", None)):
        old_tab.save(SavedGames.of(local_game(moves), None))
        assert store.load() == (local_game(moves), offered)
