"""What a browser keeps for someone who has used everything, written by the page's own code."""

from datetime import timedelta

from backend.wire.accounts import Me
from backend.wire.puzzles import Try
from backend.wire.quests import Look
from backend.wire.quests import Progress as Quests
from backend.wire.rooms import Move
from engine.rules import Board, Game, Outcome, Point, Side
from puzzles.collection import shipped
from puzzles.lessons.library import LESSONS
from tests.backend.clients import ok
from web.py.correspondence.shelf import Shelf
from web.py.lessons.progress import Progress as Lessons
from web.py.play.records import Sittings, Tally
from web.py.play.sitting import Sitting
from web.py.puzzles.attempt import Mark
from web.py.puzzles.progress import Progress as Puzzles
from web.py.quests.locker import Kept, Locker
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
    local.keep("caro.game", Sittings.of(current, previous))
    local.keep("caro.tally", Tally().add(3, Side.X, Outcome.X).add(3, Side.X, Outcome.DRAW))
    local.keep("caro.settings", Settings("en", "dark", "off", "off", "never"))
    solved = frozenset(range(len(LESSONS["open-four"].exercises)))
    local.keep("caro.lessons", Lessons({"open-four": solved}))
    failed = shipped().puzzles[1]
    puzzles = Puzzles(difficulty="harder").after(failed, clean=False)
    local.keep("caro.puzzles", puzzles.with_day(today - timedelta(1), Mark, on_time=True))
    Shelf(local).keep(user.look(rooms["shelved"]))

    locker, look = Locker(local), Look(1, "wood", "brush")
    locker.admit(user.token, ok(user.get("/me"), Me))
    locker.save(
        Quests({"not-yet-sent": 400}, weeks={today - timedelta(today.weekday()): 5}, look=look)
    )
    locker.note_game(user.look(rooms["won"]).game)
    local.keep("caro.quests", Kept(Quests({"before-signing-in": 20}), unsent=True))
    local.keep("caro.look", look)

    # The types of these are in modules that need a browser.
    move = Move(2, "j11", user.look(rooms["outbox"]).game)
    local.keep("caro.outbox", {"moves": {rooms["outbox"]: move}})
    local.keep("caro.tries", {"tries": [Try(failed.id, ())], "solves": []})
    local.keep("caro.push", {"wanted": True})
    session.keep("caro.voice", {"room": rooms["live"], "muted": True})
    return {"localStorage": local, "sessionStorage": session}
