from datetime import date

from backend.wire.accounts import Me
from backend.wire.quests import Look, Progress
from tests.web.quests.devices import Device, Storage, puzzle
from web.py.shell.events import LessonDone


def test_what_was_earned_with_no_account_goes_to_the_first_to_sign_in_and_no_one_else():
    device = Device().do(puzzle(1)).sign_in("an")
    assert device.earned == {"puzzles-1"}
    assert device.sign_out().progress == Progress()
    assert device.sign_in("binh").progress == Progress()


def test_a_guest_takes_their_progress_into_an_account_but_an_account_never_does():
    device = Device().sign_in("guest", guest=True).do(puzzle(1))
    assert device.sign_in("an").earned == {"puzzles-1"}
    assert device.sign_in("binh").progress == Progress()


def test_a_tab_that_still_believes_in_a_guest_gives_no_account_away():
    device = Device().sign_in("an", guest=True).sign_in("an").do(puzzle(1))
    Device(storage=device.storage).sign_in("an", guest=True)
    assert device.sign_in("binh").progress == Progress()


def test_a_late_answer_about_an_earlier_token_changes_nothing():
    device = Device().sign_in("an").sign_in("binh").do(puzzle(1))
    before = dict(device.storage)
    device.player_stores.admit("token of an", Me("an", "an", False, False))
    assert device.storage == before


def test_what_was_never_sent_waits_for_its_owner():
    device = Device().sign_in("an").do(puzzle(1)).sign_out()
    device.sign_in("binh").do(LessonDone("a")).sign_out()
    assert device.sign_in("an", "a new token").earned == {"puzzles-1"}


def test_a_token_of_unknown_owner_opens_nobody_s_progress():
    device = Device().sign_in("an").do(puzzle(1))
    device.storage["caro.token"] = "another"
    assert device.progress == Progress()


def test_a_deleted_account_leaves_nothing_even_if_unsent():
    device = Device().sign_in("an").do(puzzle(1))
    device.player_stores.erase()
    assert device.sign_out().storage == {}


def test_two_tabs_add_up_and_only_one_has_the_news():
    one = Device()
    other = Device(storage=one.storage)
    one.do(puzzle(1))
    other.do(puzzle(1), puzzle(2))
    assert one.count("puzzles-25") == 2
    assert (one.news + other.news).count("puzzles-1") == 1


def test_of_two_writes_at_once_the_lost_one_is_found_again():
    lost = Device().do(puzzle(1)).storage["caro.quests"]
    device = Device().do(puzzle(2))
    kept = device.storage["caro.quests"]
    device.quest_store.take(device.player_stores.quests.overwritten("caro.quests", lost, kept))
    assert device.count("puzzles-25") == 2
    # A tab that wakes late must not bring back what an account has since taken over.
    assert (
        device.sign_in("an").sign_out().player_stores.quests.overwritten("caro.quests", lost, kept)
        is None
    )


def test_version_1_opens():
    text = (
        '{"version":1,"unsent":true,"progress":{"achievements":{"beat-1":20,"games-25":[7,9]},'
        '"days":{"2026-01-05":{"day-games":[7]}},"weeks":{"2026-01-05":268435459},'
        '"look":{"at":5,"board":"wood","stones":"pen"}}}'
    )
    device = Device(storage=Storage({"caro.quests": text}))
    assert (device.experience, device.count("games-25")) == (20 + 2 * 20 + 80, 2)
    assert device.progress.days == {date(2026, 1, 5): {"day-games": {7}}}
    assert device.progress.look == Look(5, "wood", "pen")


def test_an_event_leaves_the_same_mark_in_every_release():
    assert Device().do(LessonDone("edge")).progress.achievements["lessons-10"] == {938828316}


def test_damaged_progress_is_set_aside():
    text = '{"version":1,"progress":{"weeks":{"never":1}}}'
    device = Device(storage=Storage({"caro.quests": text})).do(puzzle(1))
    assert (device.earned, device.storage["caro.quests.unreadable"]) == ({"puzzles-1"}, text)
