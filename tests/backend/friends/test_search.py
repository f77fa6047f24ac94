import re
import unicodedata
from dataclasses import replace
from random import Random

from backend.accounts.names import name_key
from backend.bench import search as bench
from backend.database.current import DB
from backend.database.opening import open_database
from backend.database.search_keys import KEYS_MAX, search_key, search_keys
from backend.friends.search import find
from backend.settings import ServerSettings
from backend.wire.friends import FOUND_MAX, QUERY_MAX
from tests.backend.clients import PASSWORD, X_WINS, Site, ok, refusal
from tests.backend.friends.watching import ban
from tests.lived_in import writing
from tests.loops import run
from tests.names import unique
from tests.released.past import RELEASES, person, restored

FOUND_BY = {
    "Tuấn Sài Gòn": ["tuan sai", " TUAN  S", "sai gon", "gòn", "tuansai", "Tua\u0302\u0301n"],
    "Nguyễn Văn Bình": ["nguyen binh", "binh nguyen", "ng v b", "binh  VAN"],
    "Đặng Đức": ["dang", "đang d", "DUC"],
    "ນາງນ້ອຍ ແກ້ວມະນີ": ["ນາງ", "ນ້ອຍ", "ນອຍ", "ເເກ້ວ", "ມະນີ"],
    "น้ำฝน ใจดี": ["น้ำ", "นำฝน", "ใจ"],
    "100%_Łukasz": ["100%", "%", "_", "lukasz"],
    "김민수": ["기", "김ㅁ"],
}


def found(user, text):
    return [each["name"] for each in ok(user.get("/users", q=text))]


def test_a_name_is_found_from_any_word_whatever_the_case_and_accents(own_site):
    site = own_site
    for name in FOUND_BY:
        site.guest(name)
    for name, texts in FOUND_BY.items():
        for text in texts:
            assert found(site.stranger, text) == [name], text
    for text in (
        "",
        " ",
        "\u0301",
        "uan",
        "nguyen duc",
        "nguyen inh",
        "t%",
        "t_an",
        "1_0",
        "\\",
        "ມະນູ",
        "\U0010ffff",
    ):
        assert found(site.stranger, text) == [], text
    assert refusal(site.stranger.get("/users", q="a" * (QUERY_MAX + 1))) == "malformed"

    for number in range(2 * FOUND_MAX + 1):
        site.guest(f"An{number} Hà")
    for name in ("Hà Nội", "Ha", "Hà"):
        site.guest(name)
    names = found(site.stranger, "hà")
    assert (names[:3], len(set(names))) == (["Hà", "Ha", "Hà Nội"], FOUND_MAX)
    me, friend = site.guest("Me"), site.guest("Zung Hà")
    ok(me.put(f"/me/following/{friend.id}"))
    assert found(me, "hà")[:3] == ["Hà", "Zung Hà", "Ha"]


def test_the_blocked_banned_and_deleted_are_not_suggested(site):
    # It starts with a letter, or a search for a number would find the whole family.
    me, family = site.guest(), "f" + unique().split()[1]
    blocked, blocker, banned, deleted, muted = others = [
        site.guest(f"{family} {number}") for number in range(5)
    ]
    for other in others:
        site.game(me, other, X_WINS)
    assert len(found(me, family)) == len(ok(me.get("/me/opponents"))) == 5
    ok(me.ignore(blocked, "block"))
    ok(blocker.ignore(me, "block"))
    ok(me.ignore(muted, "mute"))
    ban(site, banned)
    ok(deleted.post("/me/deletion"))
    assert found(me, family) == [each["name"] for each in ok(me.get("/me/opponents"))]
    assert found(me, family) == [muted.name]
    assert [found(me, other.name) for other in others[:4]] == [[]] * 4
    assert [found(me, f"{number} {family}") for number in range(5)] == [[]] * 4 + [[muted.name]]


def test_a_guest_who_registers_is_found_by_the_new_name_alone(site):
    guest, name = site.guest(), unique()
    ok(guest.post("/accounts", name=name, password=PASSWORD))
    assert (found(guest, guest.name[:-1]), found(guest, name[:-1])) == ([], [name])


def test_people_from_an_older_release_are_found(tmp_path):
    with restored(RELEASES[0], tmp_path / "data") as server, Site(server) as site:
        for role in ("account", "rival", "guest"):
            name = person(site, RELEASES[0], role).name
            assert name in found(site.stranger, name[:-1].upper())


def test_every_beginning_of_a_name_is_a_beginning_of_its_key():
    random, letters = Random(0), "".join([*writing.NAMES, *FOUND_BY])
    for name in [*writing.NAMES, *("".join(random.choices(letters, k=32)) for _ in range(200))]:
        keys = search_keys(name_key(name))
        assert len(keys) <= KEYS_MAX
        (whole,) = (words for later, words in keys if not later)
        typed = unicodedata.normalize("NFD", name)
        for length in range(len(typed)):
            assert whole.startswith(search_key(name_key(typed[:length]))), name


def test_the_bench_times_searches(capsys, monkeypatch):
    monkeypatch.setattr(bench, "TYPED_NAMES", 3)
    run(bench.main(300))
    assert re.search(r"300 names indexed.*\n\d+ searches: median", capsys.readouterr().out)


def test_a_search_does_no_more_among_ten_times_the_people(tmp_path):
    """SQLite counts its own steps, so this needs no clock."""

    async def steps_among(count):
        settings = replace(ServerSettings.from_environment(), data=tmp_path / str(count))
        steps = []
        async with open_database(settings, serving=True):
            await bench.fill(count)
            DB.reader.direct.set_progress_handler(lambda: steps.append(1), 1)
            for text in ("n", "ສ", "1", "nobody at all"):
                await find(text, "viewer")
        return len(steps)

    few, many = (run(steps_among(count)) for count in (500, 5000))
    assert 0 < many <= 1.1 * few
