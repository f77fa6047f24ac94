from backend.moderation.log import PAGE
from backend.wire.export import Export
from backend.wire.retention import MODERATION_LOG_KEPT_FOR
from backend.wire.sanctions import LogPage
from tests.backend.clients import eventually, ok, refusal
from tests.backend.moderation.acts import log_of, reports_on, standing, told
from tests.backend.puzzles.authors import publish
from tests.backend.tournaments.events import SWISS, Event


def test_dismissals_and_removals_are_logged_with_who_whom_and_why(site):
    moderator, user = site.moderator(), site.account()
    ok(site.guest().post("/reports", user=user.id, offence="spam"))
    (report,) = reports_on(moderator, user)
    puzzle = publish(user, title="Dull").puzzle.id
    event = Event(site, SWISS, [], organiser=user, name="Cup")
    for _ in range(2):
        ok(moderator.delete(f"/reports/{report.id}?note=a grudge"))
        ok(moderator.delete(f"{event.path}/listing?note=adverts"))
    ok(moderator.delete(f"/puzzles/{puzzle}?note=rude"))

    entries = log_of(moderator, user)
    assert entries == log_of(moderator, moderator)
    assert {(entry.moderator.id, entry.user.id) for entry in entries} == {(moderator.id, user.id)}
    assert [(entry.act.action.value, entry.act.detail, entry.act.note) for entry in entries] == [
        ("dismiss_report", "", "a grudge"),
        ("take_down_tournament", "Cup", "adverts"),
        ("remove_puzzle", "Dull", "rude"),
    ]
    assert told(user) == ["take_down_tournament", "remove_puzzle"]
    exported = ok(user.get("/me/export"), Export).sanctions
    assert [act.note for act in exported] == ["", "adverts", "rude"]
    moderated = ok(moderator.get("/me/export"), Export).moderated
    assert [(act.note, act.detail) for act in moderated] == [("", "")] * 3


def test_pages_hold_each_entry_once_even_of_one_instant(site, moderator):
    user = site.guest()
    for number in range(PAGE + 2):
        ok(moderator.post(f"/warnings/{user.id}", offence="spam", note=str(number)))
    whole = ok(moderator.get("/moderation/log"), LogPage)
    assert whole.entries[0].act.note == str(PAGE + 1)
    site.sql("UPDATE moderation_log SET at = ? WHERE person = ?", site.server.now, user.id)
    first = ok(moderator.get("/moderation/log", user=user.id), LogPage)
    last = ok(moderator.get("/moderation/log", user=user.id, before=first.next), LogPage)
    notes = sorted(int(entry.act.note) for entry in first.entries + last.entries)
    assert (notes, last.next) == (list(range(PAGE + 2)), None)
    assert refusal(moderator.get("/moderation/log", before="nothing")) == "not_found"
    assert [len(told(user)) for _ in range(3)] == [PAGE, 2, 0]


def test_old_entries_go_unless_their_person_is_still_banned(own_site):
    site = own_site
    moderator, warned, banned = site.moderator(), site.account(), site.account()
    ok(moderator.post(f"/warnings/{warned.id}", offence="spam"))
    ok(moderator.put(f"/bans/{banned.id}", offence="abuse", note="threats"))
    site.server.stop()
    site.server.skip(MODERATION_LOG_KEPT_FOR + 60)
    site.server.start()
    eventually(lambda: not log_of(moderator, warned))
    assert not standing(warned).user.unseen_sanction
    assert standing(banned).ban.note == "threats"
