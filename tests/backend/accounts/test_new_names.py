"""Reserved names, and names that look like someone else's."""

import unicodedata
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backend.accounts.names import name_key
from backend.accounts.reserved_names import is_reserved
from backend.database.skeletons import skeletons
from tests.backend.clients import PASSWORD, Site, ok, refusal, together
from tests.names import unique
from tests.released.past import RELEASES, restored

CYRILLIC_A, CYRILLIC_CAPITAL_B = "\u0430", "\u0412"
RESERVED = [
    *("admin", "Moderator", "ADMIN", "ADMlN", "Administrator", "admin123", "a.d.m.i.n", "Ádmín"),
    *("xX_4dm1n_Xx", "M0derat0r", "Admin Nam", "TheModerator", "superadmin", "[admin]", "adrnin"),
    *(f"{CYRILLIC_A}dmin", "\uff41dmin", "ad\u200dmin", "👑 Admin 👑", "Модератор", "管理员"),
    *("Quản trị viên", "quan tri vien", "QUẢN TRỊ", "Điều hành viên 2", "Hệ thống", "he thong"),
    *("ແອັດມິນ", "ເເອັດມິນ", "ຜູ້ດູແລລະບົບ", "ທ້າວແອດມິນ", "แอดมิน", "ທີມງານ Caro"),
    *("Caro", "CAR0", "Caro Team", "caromod", "Caro Official", "Support", "Anonymous"),
    *("Cờ Lào", "co lao team"),
]
ALLOWED = [
    *("Badminton", "Padmini", "Vlad Minh", "Quân Trí", "Quan Tri", "Mod", "Vua Caro", "Caroline"),
    *("Carol", "Team", "Thế", "Hồ Trọng", "Moderate", "ມົດ", "ນາງ ດາວ", "ຜູ້ຊະນະ", "🐉", "12345"),
    *("Supporter", "Lào"),
]


def look_alike(one, other):
    return bool({*skeletons(one, name_key(one))} & {*skeletons(other, name_key(other))})


def test_titles_and_the_sites_name_are_reserved_however_they_are_dressed_up():
    assert [name for name in RESERVED if not is_reserved(name, "Cờ Lào")] == []
    assert [name for name in ALLOWED if is_reserved(name, "Cờ Lào")] == []
    assert not is_reserved("🐉", "🐲")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("farmer", f"f{CYRILLIC_A}rmer"),
        ("farmer", f"F{CYRILLIC_A.upper()}RMER"),
        ("Bob", f"{CYRILLIC_CAPITAL_B}ob"),
        ("Bob", "B0b"),
        ("LINH", "LlNH"),
        ("Tam", "Tarn"),
        ("Đức", "\u00d0ức"),
        ("LINH", "Ll\u200dNH"),
        ("ແກ້ວ", "ເເກ້ວ"),
        ("แก้ว", "เเก้ว"),
        ("ນ\u0ec9\u0eb3", "ນ\u0ecd\u0ec9\u0eb2"),
        ("ຈອນ", "\u0e08ອນ"),
        ("Søren", "So\u0338ren"),
    ],
)
def test_these_look_alike(one, other):
    assert look_alike(one, other)


def test_every_vietnamese_lao_and_thai_syllable_is_told_from_the_others():
    tones = ["", *"\u0300\u0301\u0303\u0309\u0323"]
    names = ["".join(parts) for parts in product("DĐ", "aăâeêioôơuưy", tones, ["", "n"])]
    names = [unicodedata.normalize("NFC", name) for name in names]
    consonants, vowels = "ກຂຄງຈສຊຍດຕຖທນບປຜຝພຟມຢຣລວຫອຮ", "ັິີຶືຸູົໍ"
    names += map("".join, product(consonants, vowels, ["", *"່້໊໋"]))
    thai = product(map(chr, range(ord("ก"), ord("ฮ") + 1)), "ัิีึืุู", ["", *"่้๊๋"])
    for language in (names, map("".join, thai)):
        keys = [key for name in language for key in skeletons(name, name_key(name))]
        assert len(keys) == len(set(keys))


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.text(max_size=32))
def test_any_text_can_be_checked_in_any_normal_form(text):
    decomposed = unicodedata.normalize("NFD", text)
    assert look_alike(text, decomposed)
    assert is_reserved(text, "Caro") == is_reserved(decomposed, "Caro")


def test_no_way_to_a_name_takes_such_a_one_until_its_owner_has_gone(site):
    owner, guest, moderator = (
        site.account(unique("farmer")),
        site.guest(),
        site.account(),
    )
    site.sql("UPDATE person SET moderator = TRUE WHERE id = ?", moderator.id)
    copy = owner.name.replace("a", CYRILLIC_A, 1)
    for name, code in ((copy, "name_too_similar"), ("Admin", "name_reserved")):
        assert refusal(site.stranger.post("/guests", name=name)) == code
        for caller in (site.stranger, guest):
            assert refusal(caller.post("/accounts", name=name, password=PASSWORD)) == code
        assert refusal(moderator.put(f"/renames/{guest.id}", name=name, offence="name")) == code
    assert ok(guest.get("/me"))["name"] == guest.name
    ok(owner.post("/me/deletion", password=PASSWORD))
    assert site.guest(copy).name == copy


def test_only_one_of_two_that_come_together_is_taken(site):
    name = unique("a")
    names = name, CYRILLIC_A + name[1:]
    answers = together(*(lambda one=one: site.stranger.post("/guests", name=one) for one in names))
    assert sorted(answer.status_code for answer in answers) == [201, 409]


def test_a_guest_who_has_such_a_name_can_register_under_it(site):
    guest, name = site.guest(), unique("admin")
    site.sql("UPDATE person SET name = ?, name_key = ? WHERE id = ?", name, name, guest.id)
    registered = ok(guest.post("/accounts", name=name.title(), password=PASSWORD))
    assert (registered["user"]["id"], registered["user"]["name"]) == (guest.id, name.title())
    ok(site.sign_in(name))


def test_the_names_of_a_release_are_guarded_too(tmp_path):
    with restored(RELEASES[0], tmp_path / "data") as server, Site(server) as site:
        assert (
            refusal(site.stranger.post("/guests", name=f"Riv{CYRILLIC_A}l")) == "name_too_similar"
        )
