"""Someone with a record, someone who is banned, and a report with a game."""

from tests.backend.clients import X_WINS, ok
from tests.lived_in import writing

MONTH = 30 * 86_400


def fill(lived_in):
    site, me = lived_in.site, lived_in.me
    offender = lived_in.offender = site.account("ຜູ້ກວນ")
    banned = lived_in.banned = site.account("ຄົນໂກງ")
    note, reporter = writing.NOTES[0], site.account("ຜູ້ລາຍງານ")
    ok(reporter.post("/reports", user=offender.id, offence="spam"))
    (report,) = ok(me.get(f"/moderation/people/{offender.id}"))["reports"]
    ok(me.request("DELETE", f"/reports/{report['id']}", params={"note": note}))
    ok(me.post(f"/warnings/{offender.id}", offence="abuse", note=note))
    ok(me.put(f"/mutes/{offender.id}", offence="abuse", seconds=MONTH))
    offender.name = "ຜູ້ຫຼິ້ນ 482913"
    ok(me.put(f"/renames/{offender.id}", offence="name", name=offender.name))
    ok(me.put(f"/bans/{banned.id}", offence="cheating", note=note, seconds=MONTH))

    site.game(offender, reporter, X_WINS)
    ok(reporter.post("/reports", user=offender.id, offence="cheating", note=note))
    (report,) = ok(me.get(f"/moderation/people/{offender.id}"))["reports"]
    lived_in.report = report["id"]
