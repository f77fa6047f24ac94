"""Devices with a storage and a calendar of their own, and events to do on them."""

from datetime import date

from backend.wire.accounts import Me
from engine.rules import Game, Outcome, Side
from puzzles.puzzle import Puzzle, Theme
from web.py.progress.player_store import PlayerStores
from web.py.progress.practice import PracticeStore
from web.py.puzzles.store import PuzzleStore
from web.py.quests import earning
from web.py.quests.facts import quest_event_of
from web.py.quests.store import QuestStore
from web.py.shell.events import GamePlayed, PuzzleSolved

MONDAY = date(2026, 1, 5)
FIVE = "h8 a1 h9 a3 h10 a5 h11 a7 h12"


class Storage(dict):
    set = dict.__setitem__

    def remove(self, key):
        self.pop(key, None)


class Device:
    """Two that share a storage are two tabs."""

    def __init__(self, today=MONDAY, storage=None):
        self.today, self.storage = today, Storage() if storage is None else storage
        self.player_stores = PlayerStores(self.storage)
        self.practice = PracticeStore(self.player_stores)
        self.puzzle_store = PuzzleStore(self.practice)
        self.quest_store = QuestStore(self.player_stores.quests, lambda: self.today)
        self.gains = []
        self.quest_store.on_gain = self.gains.append

    def do(self, *events):
        for event in events:
            if quest_event := quest_event_of(event, self.today):
                self.quest_store.record(quest_event)
        return self

    def sign_in(self, person, token=None, *, guest=False):
        token = self.storage["caro.token"] = token or f"token of {person}"
        self.player_stores.admit(token, Me(person, person, guest, moderator=False))
        return self

    def sign_out(self):
        del self.storage["caro.token"]
        self.player_stores.release()
        return self

    @property
    def progress(self):
        return self.quest_store.progress()

    @property
    def experience(self):
        return earning.experience(self.progress)

    @property
    def earned(self):
        return {name for name, state in self.progress.achievements.items() if type(state) is int}

    @property
    def news(self):
        return [task.quest.id for gain in self.gains for task in gain.tasks]

    def count(self, achievement):
        return len(self.progress.achievements.get(achievement, ()))


def game(moves=FIVE, *, size=15, level=1, side=Side.X, helped=False, outcome=None):
    played = Game.new(size, moves.split())
    return GamePlayed(played, outcome or played.outcome or Outcome.DRAW, level, side, helped)


def puzzle(name, *, clean=True, length=2, themes=(Theme.FOURS,), **rest):
    return PuzzleSolved(
        Puzzle(str(name), 15, (), (), Side.X, length, (), themes, 1000), clean, **rest
    )
