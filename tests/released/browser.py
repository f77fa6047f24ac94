"""What a browser keeps for someone who has used everything, written by the page's own code."""

from datetime import timedelta

from backend.wire.accounts import Me
from backend.wire.practice import Practice
from backend.wire.puzzles import Try
from backend.wire.quests import Look
from backend.wire.quests import Progress as Quests
from backend.wire.rooms import Move
from engine.rules import Board, Game, Point, Side
from puzzles.collection import shipped
from puzzles.lessons.library import LESSONS
from tests.backend.clients import ok
from web.py.correspondence.shelf import Shelf
from web.py.play.sitting import Sitting
from web.py.play.store import GameStore
from web.py.progress.locker import Kept, Lockers
from web.py.progress.practice import PracticeStore
from web.py.progress.waiting import Waiting
from web.py.puzzles.attempt import Attempt, Mark
from web.py.puzzles.notebook import Notebook
from web.py.saved import Saved
from web.py.shell.settings import Settings


class Storage(dict):
    set = dict.__setitem__
    remove = dict.pop

    def keep(self, key, value):
        Saved(self, key, type(value)).save(value)


def storage_of(user, rooms, today):
    local, session = Storage({"caro.token": user.token}), Storage()
    start = Board.set_up(10, [Point.parse("a1")], [Point.parse("b2")], Side.O)
    current = Sitting(Game.new(20, ["k10", "k11", "l10"]), level=3, side=Side.O, helped=True)
    previous = Sitting(Game.from_board(start, ["e5"]), level=None)
    GameStore(local).save(current, previous)
    local.keep("caro.settings", Settings("en", "dark", "off", "off", "never"))
    Shelf(local).keep(user.look(rooms["shelved"]))

    lockers, look = Lockers(local), Look(1, "wood", "brush")
    lockers.admit(user.token, ok(user.get("/me"), Me))
    lockers.quests.save(
        Quests({"not-yet-sent": 400}, weeks={today - timedelta(today.weekday()): 5}, look=look)
    )
    lockers.note_game(user.look(rooms["won"]).game)
    local.keep("caro.quests", Kept(Quests({"before-signing-in": 20}), unsent=True))
    local.keep("caro.look", look)

    practice, failed = PracticeStore(lockers), shipped().puzzles[1]
    practice.count({3: (1, 1, 0)})
    practice.record(Practice({"open-four": frozenset(range(len(LESSONS["open-four"].exercises)))}))
    notebook = Notebook(practice)
    notebook.choose("harder")
    notebook.note(Attempt(failed, marks=(Mark.WRONG,)), community=False)
    notebook.mark_day(today - timedelta(1), Mark, solved=True, on_time=True)
    lockers.waiting.add(Waiting((Try(failed.id),)))

    # The types of these are in modules that need a browser.
    move = Move(2, "j11", user.look(rooms["outbox"]).game)
    local.keep("caro.outbox", {"moves": {rooms["outbox"]: move}})
    local.keep("caro.push", {"wanted": True})
    session.keep("caro.voice", {"room": rooms["live"], "muted": True})
    return {"localStorage": local, "sessionStorage": session}
