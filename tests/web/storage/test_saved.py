import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from engine.rules import Game, Outcome, Side
from tests.diagrams import board
from web.py.play.local_game import LocalGame
from web.py.play.records import SavedGames, Score, Tally
from web.py.shell.settings import UserSettings
from web.py.storage.saved import Saved, Upgrade


class Storage(dict):
    set = dict.__setitem__

    def remove(self, key):
        self.pop(key, None)


def games(text=None):
    storage = Storage() if text is None else Storage(game=text)
    return Saved(storage, "game", SavedGames, SavedGames.opened), storage


def test_a_game_from_a_set_up_position_is_read_back():
    game = Game.from_board(board("X X O", size=20, turn=Side.O), ["t20", "k11"])
    current, previous = LocalGame(game, 12, Side.O, Outcome.X, counted=True), LocalGame(level=None)
    saved, _ = games()
    saved.save(SavedGames.of(current, previous))
    assert saved.load().opened() == (current, previous)


def test_version_1_of_each_value_opens():
    storage = Storage(
        game='{"version":1,"current":{"size":10,"moves":["e5","f6"],"level":4,"side":"o",'
        '"conceded":"draw","counted":true,"start":null},"previous":null}',
        tally='{"version":1,"levels":{"4":{"wins":2,"draws":1,"losses":5}}}',
        settings='{"version":1,"language":"lo","theme":"dark","sound":"off","motion":"off",'
        '"confirm":"always"}',
    )
    local_game = LocalGame(Game.new(10, ["e5", "f6"]), 4, Side.O, Outcome.DRAW, counted=True)
    assert Saved(storage, "game", SavedGames).load().opened() == (local_game, None)
    assert Saved(storage, "tally", Tally).load() == Tally({4: Score(2, 1, 5)})
    settings = UserSettings("lo", "dark", "off", "off", "always")
    assert Saved(storage, "settings", UserSettings).load() == settings


@pytest.mark.parametrize(
    "text",
    [
        "",
        "null",
        '{"version":1,"current":{"size":15,"moves":["h8"',
        '{"version":2,"current":null}',
        '{"version":1,"current":{"size":19,"moves":[],"level":1,"side":"x"}}',
        '{"version":1,"current":{"size":15,"moves":["h8","h8"],"level":1,"side":"x"}}',
        '{"version":1,"current":{"size":15,"moves":[],"level":13,"side":"x"}}',
        '{"version":1,"current":"\ud800"}',
        '{"version":1,"other":' + "[" * 100_000,
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_set_aside_and_play_starts_afresh(text):
    saved, storage = games(text)
    assert saved.load() == SavedGames()
    saved.save(SavedGames())
    assert storage["game.unreadable"] == text


@given(st.data())
def test_no_damage_stops_play(data):
    saved, storage = games()
    saved.save(SavedGames.of(LocalGame(Game.new(15, ["h8", "i9"])), None))
    text = storage["game"]
    start = data.draw(st.integers(0, len(text)))
    storage["game"] = text[:start] + data.draw(st.text(max_size=3)) + text[start + 1 :]
    current, _ = saved.load().opened()
    assert len(current.game.moves) in (0, 2)


def test_many_brackets_side_by_side_or_in_text_are_not_too_deep():
    class Notes(Struct):
        rows: tuple[list[str], ...] = ()

    saved, notes = Saved(Storage(), "notes", Notes), Notes((['"[\\' + "[" * 300],) * 300)
    saved.save(notes)
    assert saved.load() == notes


class Word(Struct):
    word: str = ""


class Words(Struct):
    words: tuple[str, ...] = ()


class Lengths(Struct):
    lengths: dict[str, int] = {}


def third_version(storage):
    upgrades = [
        Upgrade(Word, lambda old: Words((old.word,))),
        Upgrade(Words, lambda old: Lengths({word: len(word) for word in old.words})),
    ]
    return Saved(
        storage, "w", Lengths, upgrades=upgrades, merge=lambda a, b: Lengths(a.lengths | b.lengths)
    )


def test_an_earlier_version_goes_through_every_later_step_and_other_keys_keep_theirs():
    storage = Storage({"w": '{"version":1,"word":"a"}', "w.v2": '{"version":2,"words":["bc"]}'})
    Saved(storage, "other", Word).save(Word("z"))
    assert third_version(storage).load() == Lengths({"a": 1, "bc": 2})
    assert storage == {
        "w.v3": '{"version":3,"lengths":{"a":1,"bc":2}}',
        "other": '{"version":1,"word":"z"}',
    }


def test_a_tab_of_an_earlier_release_destroys_nothing_and_what_it_writes_is_taken_up():
    storage = Storage()
    old, new = Saved(storage, "w", Word), third_version(storage)
    new.save(Lengths({"new": 3}))
    old.change(lambda _: Word("older"))
    assert new.load() == new.load() == Lengths({"new": 3, "older": 5})


def test_a_damaged_earlier_version_is_set_aside_and_spoils_no_later_one():
    storage = Storage(w='{"version":1,"word":7}')
    third_version(storage).save(Lengths({"a": 1}))
    assert third_version(storage).load() == Lengths({"a": 1})
    assert storage["w.unreadable"] == '{"version":1,"word":7}'
