"""Established players above the provisional ones, and points that came back from a cheat."""

from tests.backend.clients import X_WINS, ok


def fill(lived_in):
    site, me = lived_in.site, lived_in.me
    # To earn this would take some 200 whole games.
    site.sql("UPDATE rating SET established = TRUE WHERE games >= 10 AND pace = 'live'")
    cheat = lived_in.newcomer()
    ok(me.act(site.game(me, cheat, X_WINS[:2], rated=True).room, "resign"))
    ok(me.put(f"/bans/{cheat.id}", offence="cheating"))
