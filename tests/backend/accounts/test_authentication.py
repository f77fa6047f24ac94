import unicodedata
from functools import partial

from tests.backend.clients import PASSWORD, X_WINS, User, ok, refusal, together
from tests.names import unique

NEW = "six in a row"


def test_a_guest_needs_only_a_name(site):
    guest = site.guest(unique("ໝາກ"))
    assert ok(guest.get("/me")) == {
        "id": guest.id,
        "name": guest.name,
        "guest": True,
        "moderator": False,
    }
    assert guest.profile()["ratings"] == {"live": 1500, "correspondence": 1500, "puzzle": 1500}
    assert refusal(site.sign_in(guest.name, "")) == "wrong_credentials"


def test_a_name_is_taken_in_all_its_forms(site):
    name = site.account(unique("Quân Cờ")).name
    twin = "\u200b" + unicodedata.normalize("NFD", name.upper())
    assert refusal(site.stranger.post("/guests", name=twin)) == "name_taken"
    assert refusal(site.stranger.post("/accounts", name=twin, password=NEW)) == "name_taken"
    assert refusal(site.guest().post("/accounts", name=twin, password=NEW)) == "name_taken"
    assert ok(site.sign_in(twin))["user"]["name"] == name


def test_one_of_several_who_ask_at_once_gets_the_name(site):
    answers = together(*[partial(site.stranger.post, "/guests", name=unique())] * 4)
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]


def test_markup_and_slashes_stay_in_a_name(site):
    name = unique("<b>//../%41?</b>") + "/"
    assert site.guest(name).profile()["name"] == name


def test_a_guest_who_becomes_an_account_keeps_everything(site):
    game = site.game(moves=X_WINS)
    watching = game.opponent.enter(game.room)
    name = unique("account")
    account = User(site, ok(game.host.post("/accounts", name=name, password=PASSWORD)))
    assert account.id == game.host.id == ok(site.sign_in(name))["user"]["id"]
    assert ok(account.get("/games", user=account.id))["games"][0]["x"]["user"]["name"] == name
    watching.until(lambda state: state.host.name == name)
    site.guest(game.host.name)


def test_a_guest_who_becomes_an_account_and_signs_out_leaves_no_sign_in_behind(site):
    guest = site.guest()
    account = User(site, ok(guest.post("/accounts", name=guest.name, password=PASSWORD)))
    ok(account.delete("/sessions"))
    assert refusal(guest.get("/me")) == "sign_in_needed"


def test_an_account_that_makes_another_keeps_its_own(site):
    first = site.account()
    assert ok(first.post("/accounts", name=unique(), password=NEW))["user"]["id"] != first.id
    ok(site.sign_in(first.name))


def test_signing_out_ends_one_device(site):
    phone = site.account()
    laptop = User(site, ok(site.sign_in(phone.name)))
    socket = phone.enter(phone.open_room())
    ok(phone.delete("/sessions"))
    assert refusal(phone.get("/me")) == socket.turned_away() == "sign_in_needed"
    ok(laptop.get("/me"))


def test_a_new_password_ends_the_other_sign_ins(site):
    phone = site.account()
    laptop = User(site, ok(site.sign_in(phone.name)))
    socket = laptop.enter(laptop.open_room())
    change = partial(phone.post, "/me/password")
    assert refusal(change(password=NEW, new_password=NEW)) == "wrong_credentials"
    assert refusal(change(password=PASSWORD, new_password="short")) == "bad_password"
    ok(change(password=PASSWORD, new_password=NEW))
    assert refusal(laptop.get("/me")) == socket.turned_away() == "sign_in_needed"
    ok(phone.get("/me"))
    assert refusal(site.sign_in(phone.name)) == "wrong_credentials"
    ok(site.sign_in(phone.name, NEW))


def test_a_password_may_be_typed_in_either_unicode_form(site):
    name = unique()
    ok(site.stranger.post("/accounts", name=name, password="năm quân thắng"))
    ok(site.sign_in(name, unicodedata.normalize("NFD", "năm quân thắng")))


def test_a_recovery_code_works_once(site):
    account = site.account()
    recover = partial(site.stranger.post, "/recoveries", name=account.name, password=NEW)
    assert refusal(recover(recovery_code="")) == "wrong_credentials"
    typed = account.recovery_code.lower().replace("-", " ")
    answers = together(*[partial(recover, recovery_code=typed)] * 2)
    assert sorted(answer.status_code for answer in answers) == [201, 401]
    assert refusal(account.get("/me")) == "sign_in_needed"
    ok(site.sign_in(account.name, NEW))
    recovered = next(answer.json() for answer in answers if answer.is_success)
    ok(recover(recovery_code=recovered["recovery_code"]))


def test_secrets_are_stored_only_as_hashes(site):
    account = site.account()
    stored = str(
        site.sql("SELECT * FROM person JOIN sign_in ON person = id AND id = ?", account.id)
    )
    assert "$argon2id$" in stored
    for secret in (PASSWORD, account.token, account.recovery_code.replace("-", "")):
        assert secret not in stored
