"""What a browser keeps for someone who has used everything, written by the page's own code."""

from datetime import timedelta

from backend.wire.accounts import Me
from backend.wire.maintenance import Maintenance
from backend.wire.practice import Practice
from backend.wire.profiles import FinishedGame
from backend.wire.puzzles import Try
from backend.wire.quests import Look
from backend.wire.quests import Progress as Quests
from backend.wire.rooms import Move
from engine.annotations import Annotation, Shape
from engine.annotations import Mark as BoardMark
from engine.rules import Board, Game, Outcome, Point, Side
from puzzles.collection import shipped
from puzzles.lessons.library import LESSONS
from tests.backend.clients import ok
from web.py.analysis.library import Library
from web.py.board.study import Study
from web.py.history.entries import Entry
from web.py.history.player_games import PlayerGames
from web.py.history.store import _LastKept
from web.py.moderation.banner import Dismissed
from web.py.online.identity import Identity, Seated
from web.py.online.offline_games import OfflineGames
from web.py.online.unsent import Pending, Unsent
from web.py.play.learner import Learner
from web.py.play.local_game import LocalGame
from web.py.play.store import GameStore
from web.py.progress.player_store import PlayerStores, StoredProgress
from web.py.progress.practice import PracticeStore
from web.py.progress.unsent_tries import UnsentTries
from web.py.puzzles.attempt import Attempt, Mark
from web.py.puzzles.store import PuzzleStore
from web.py.rush.run import Run, Runs
from web.py.shell.settings import UserSettings
from web.py.sign_in.device_proofs import DeviceProofs
from web.py.storage.saved import Saved


class Storage(dict):
    set = dict.__setitem__
    remove = dict.pop

    def keep(self, key, value):
        Saved(self, key, type(value)).save(value)


def storage_of(user, rooms, today):
    local, session = Storage({"caro.token": user.token}), Storage()
    start = Board.set_up(10, [Point.parse("a1")], [Point.parse("b2")], Side.O)
    current = LocalGame(Game.new(20, ["k10", "k11", "l10"]), level=3, side=Side.O, helped=True)
    previous = LocalGame(Game.from_board(start, ["e5"]), level=None)
    GameStore(local).save(current, previous)
    local.keep("caro.settings", UserSettings("en", "dark", "off", "off", "never"))
    local.keep("caro.learner", Learner(True, beaten_alone=frozenset({2})))
    note = Annotation("ສາມເປີດ\nba mở", (BoardMark(Shape.LABEL, Point.parse("c3"), text="A"),))
    study = Study((current.game,), name="Saved").play(Point.parse("a1"))
    Library(local).add(study.annotate(note))
    OfflineGames(local).keep(user.look(rooms["shelved"]))

    player_stores, look = PlayerStores(local), Look(1, "wood", "brush")
    player_stores.admit(user.token, ok(user.get("/me"), Me))
    player_stores.quests.save(
        Quests({"not-yet-sent": 400}, weeks={today - timedelta(today.weekday()): 5}, look=look)
    )
    player_stores.note_game(user.look(rooms["won"]).game)
    local.keep("caro.quests", StoredProgress(Quests({"before-signing-in": 20}), unsent=True))
    local.keep("caro.look", look)

    practice, failed = PracticeStore(player_stores), shipped().puzzles[1]
    practice.count({3: (1, 1, 0)})
    practice.record(Practice({"open-four": frozenset(range(len(LESSONS["open-four"].exercises)))}))
    puzzle_store = PuzzleStore(practice)
    puzzle_store.choose("harder")
    puzzle_store.note(Attempt(failed, marks=(Mark.WRONG,)), community=False)
    puzzle_store.mark_day(today - timedelta(1), Mark, solved=True, on_time=True)
    practice.record(Practice(bests={"rush": 12}))
    local.keep("caro.runs", Runs({"streak": Run("streak", failed.id, 3)}))
    player_stores.waiting.add(UnsentTries((Try(failed.id),)))

    games, won = PlayerGames(player_stores), user.look(rooms["won"]).game
    played = Entry.of_play(previous.game, Outcome.DRAW, 3, Side.O, helped=True).dated(1.5e9)
    games.add([played, Entry.of_online(ok(user.get(f"/games/{won}"), FinishedGame), Side.X)])
    local.keep("caro.history.last", _LastKept(played.fingerprint, played.ended_at))

    waiting, identity = user.look(rooms["outbox"]), Identity(local)
    Unsent(local).add(Pending(user.id, waiting.id, waiting.seq, Move(2, "j11", waiting.game)))
    identity.set_owner(user.token, user.id)
    identity.set_seated(rooms["live"], Seated(user.id))
    DeviceProofs(local).add("a-device.its-signature")
    local.keep("caro.banner", Dismissed(Maintenance(1_800_000_000, 1800, "dismissed")))
    local.keep("caro.push", {"wanted": True})
    session.keep("caro.voice", {"room": rooms["live"], "muted": True})
    return {"localStorage": local, "sessionStorage": session}
