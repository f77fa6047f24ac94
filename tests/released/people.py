"""A small site with something in every table, made as its users would make it."""

from datetime import date

from puzzles.collection import shipped
from tests.backend.clients import PASSWORD, X_WINS, eventually, ok
from tests.backend.notices.push.service import Device
from tests.backend.puzzles.authors import patiently, publish
from tests.backend.tournaments.events import SWISS, Event

ZONE = "Asia/Vientiane"


def populate(site, service):
    """Gives its people and its rooms, each by their part, and an unused handover."""
    me, rival, guest = site.account("ນ້ອຍ Đẹp 🐉"), site.account("Rival"), site.guest("Guest")
    assert site.server.caro("moderator", "add", me.name).returncode == 0
    rooms = _games(site, me, rival, guest)
    _strangers(site, me, rival, guest)
    _puzzles_and_quests(me, guest)
    _history(site, me, guest, rooms)
    _notices(service, guest, rival)
    _friends(me, rival)
    _tournament(site, me, rival, guest)
    _faults(site, service, rival)

    talking, watching = me.enter(rooms["live"]), rival.enter(rooms["live"])
    talking.say("ສະບາຍດີ, a tab\t, a line\n, a ' and a \\N")
    watching.say("from the stands")
    watching.send("ask_to_call")
    talking.until_call(lambda call: call.asking)
    talking.send("admit", user=rival.id, admitted=True)
    talking.settled()
    guest.enter(rooms["live"]).say("from a guest")
    ok(me.post("/reports", user=guest.id, offence="spam", note="a note", room=rooms["live"]))
    # A stranger would lose their place in the call.
    ok(guest.put(f"/me/following/{rival.id}"))
    ok(guest.put("/me/strangers", allowed=False))
    seeking = rival.home()
    seeking.send("seek", size=10)
    seeking.until(lambda home: home.seek)
    site.connect("/ws/lobby").send('{"type": "hello"}')
    eventually(lambda: site.sql("SELECT 1 FROM audience"))
    return {"account": me, "rival": rival, "guest": guest}, rooms, ok(me.post("/me/handovers"))


def _games(site, me, rival, guest):
    days = {"days": 14}
    games = {
        "won": site.game(me, rival, rated=True, moves=X_WINS),
        "live": site.game(me, guest, moves=["h8", "h9"], clock={"seconds": 3600}, listed=True),
        "planned": site.game(me, rival, moves=["h8"], clock=days),
        "outbox": site.game(me, rival, moves=["j10", "k11"], clock=days, size=20),
        "shelved": site.game(me, guest, moves=["e5", "e6"], clock=days, size=10),
    }
    ok(me.put(f"/rooms/{games['planned'].room}/plan", ply=1, lines=[["a1", "h9"]]))
    ok(guest.act(games["live"].room, "draw"))
    ok(guest.put("/me/vacation"))
    rooms = {part: game.room for part, game in games.items()}
    return rooms | {"waiting": me.open_room(clock=days, listed=True)}


def _strangers(site, me, rival, guest):
    banned, deleted = site.guest("Banned"), site.account("Deleted")
    site.game(me, deleted, moves=X_WINS)
    ok(deleted.post("/me/deletion", password=PASSWORD))
    ok(rival.ignore(banned, "block"))
    ok(guest.ignore(banned, "mute"))
    ok(me.put(f"/bans/{banned.id}"))
    ok(me.post(f"/warnings/{rival.id}", offence="abuse", note="a warning"))
    ok(me.put("/maintenance", starts_at=site.server.now + 86_400, seconds=1800, text="a banner"))


def _puzzles_and_quests(me, guest):
    for author, solver in ((me, guest), (guest, me)):
        puzzle = publish(author, title=f"By {author.name}").puzzle.id
        ok(patiently(solver, "/me/solves", puzzle=puzzle, moves=["f3"]))
        ok(solver.put(f"/puzzles/{puzzle}/vote", vote=1))
        days = {str(date.today()): {"a-daily-quest": [1, 2]}}
        ok(author.post("/me/quests", achievements={"on-the-server": 20, "begun": [7]}, days=days))
        ok(author.post("/me/practice", lessons={"five": [0]}, tally={"a": {"1": [1, 0, 0]}}))
    ok(patiently(me, "/me/tries", puzzle=shipped().puzzles[0].id, moves=[]))


def _history(site, me, guest, rooms):
    game = {"id": f"L{1:015}", "ended_at": site.server.now, "size": 15, "result": "x"}
    set_up = {"id": f"L{2:015}", "moves": [], "start": {"x": ["a1"], "o": [], "turn": "o"}}
    local = [game | {"moves": X_WINS, "level": 4, "side": "o", "helped": True}, game | set_up]
    ok(me.post("/me/history", local=local))
    as_guest = [{"id": me.look(rooms["won"]).game, "side": "o"}]
    ok(guest.post("/me/history", local=local, as_guest=as_guest))


def _notices(service, guest, rival):
    """The push service puts the push off, so it stays in the outbox."""
    ok(guest.put("/me/notices/preferences", daily_puzzle=True, zone=ZONE, language="vi"))
    device = Device(service, guest, (429, {"Retry-After": "3600"}), lang="vi")
    rival.open_room(opponent=guest.name, clock={"days": 3})
    device.next()
    eventually(lambda: device.waiting()[0][1] > guest.site.server.now + 600)


def _friends(me, rival):
    ok(me.put(f"/me/following/{rival.id}"))
    ok(me.post("/translation-reports", language="lo", screen="play", words="ກ", suggestion="ຂ"))
    ok(me.put("/me/privacy", hide_presence=True))
    ok(me.put("/me/avatar", avatar="lotus"))
    ok(me.put("/me/notices/preferences", friend_seeking=True))


def _tournament(site, me, rival, guest):
    event = Event(site, SWISS, [me, rival, guest], organiser=me, rounds=1)
    event.start()
    event.play_round()
    event.finished()


def _faults(site, service, rival):
    """An endpoint that its push service has disowned, and an outage."""
    Device(service, rival, (410, {}))
    site.guest("Challenger").open_room(opponent=rival.name, clock={"days": 3})
    eventually(lambda: site.sql("SELECT 1 FROM gone_endpoint"))
    eventually(lambda: site.sql("SELECT 1 FROM opening_move"))
    eventually(lambda: site.sql("SELECT 1 FROM pulse WHERE at > 0"))
    site.server.stop()
    site.server.start()
