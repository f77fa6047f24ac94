"""Each feature declares its own personal data, and these hold the declarations to the schema."""

from backend.app import FEATURES
from backend.wire.export import Export
from tests.backend.clients import PASSWORD, Site, eventually, ok
from tests.backend.database import schema
from tests.released.past import RELEASES, person, restored


def declared(*kinds):
    lists = (getattr(feature.personal_data, kind) for feature in FEATURES.all for kind in kinds)
    return {table._meta.tablename for tables in lists for table in tables}


def about_people(site):
    return {table for table, _, target in schema.foreign_keys(site) if target == "person"}


def test_every_table_about_a_person_is_exported_or_erased(site):
    # A room's games are exported from the archive, and its chat from the messages.
    assert about_people(site) - declared("exported", "erased") == {"room"}
    assert about_people(site) <= declared("erased", "anonymised")


def test_what_is_declared_erased_no_longer_names_the_person(tmp_path):
    release = RELEASES[-1]
    with restored(release, tmp_path / "data") as server, Site(server) as site:
        people = [person(site, release, role) for role in ("account", "rival", "guest")]
        for user in people:
            ok(user.post("/me/practice", lessons={"five": [0]}))
            game = {"id": f"L{0:015}", "ended_at": 1, "size": 15, "moves": [], "result": "draw"}
            ok(user.post("/me/history", local=[game]))
            # Both of the others, since a stranger would lose their place in the stored call.
            for other in people:
                if other is not user:
                    ok(user.put(f"/me/following/{other.id}"))
            ok(user.put("/me/privacy", hide_presence=True))
            ok(user.put("/me/strangers", allowed=False))
            wishes = ok(user.get("/me/notices/preferences")) | {"friend_seeking": True}
            ok(user.put("/me/notices/preferences", **wishes))
            user.home().send("seek", size=10 + 5 * people.index(user))
        eventually(lambda: len(site.sql("SELECT 1 FROM seek")) == len(people))

        def naming(user):
            tables = about_people(site)
            return {table for table in tables if user.id in str(site.sql(f"SELECT * FROM {table}"))}

        assert declared("erased") & about_people(site) - {"visit"} <= set().union(
            *map(naming, people)
        )
        for user in people:
            assert ok(user.get("/me/export")).keys() == set(Export.__struct_fields__)
            ok(user.post("/me/deletion", password=PASSWORD))
            assert naming(user) <= declared("anonymised")
