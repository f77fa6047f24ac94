import asyncio
import re

from backend.wire.accounts import Avatar, Person
from builder.steps import ROOT
from tests.backend.clients import X_WINS, ok
from tests.backend.friends.watching import follow, friends_of
from tests.names import unique
from web.py.online.avatars import avatar_of


def type_in(tab, field, text):
    """It does not wait for the answer."""

    def typed():
        tab.document.set_field_text(f"field-{field}", text)
        tab.browser.fire("input")

    done = []
    tab._loop.call_soon(lambda: done.append(typed()))
    tab.until(lambda: done)
    return tab


def test_a_stranger_finds_someone_follows_them_and_sees_them_come_and_play(site, open_tab):
    mark = unique().split()[1]
    other, tab = site.guest(f"Tuấn Sài {mark}"), open_tab("friends").sees("Follow people")
    type_in(tab, "search", f"tuan sai {mark}x").sees("Nobody has that name.")
    type_in(tab, "search", f"tuan sai {mark}").press("follow").submit("nickname", name=unique())
    tab.sees("Unfollow")
    other.home()
    tab.until(lambda: 'data-presence="online"' in tab.markup("page"))
    game = site.game(other, listed=True)
    tab.sees("In a game")
    assert f"#/room/{game.room}" in tab.links("page")
    ok(other.act(game.room, "abort"))
    tab.press("challenge").sees("Send the challenge").press("close")
    tab.press("unfollow").sees("Follow people")


def test_a_slow_answer_to_earlier_text_is_never_shown(site, open_tab, monkeypatch):
    first, second = site.guest(unique("first")), site.guest(unique("second"))
    tab = open_tab("friends").sees("Follow people")
    fetch, asked, gate = tab.browser.network.fetch, [], asyncio.Event()

    async def slow_for_first(request):
        answer = await fetch(request)
        if "first" in request.url:
            asked.append(request)
            await gate.wait()
        return answer

    monkeypatch.setattr(tab.browser.network, "fetch", slow_for_first)
    type_in(tab, "search", second.name).sees(second.name)
    assert second.name not in type_in(tab, "search", first.name).text()
    tab.until(lambda: asked)
    type_in(tab, "search", second.name).sees(second.name).do(gate.set)
    assert first.name not in tab.text()


def test_settings_are_saved_and_nothing_is_left_for_the_next_person(site, open_tab):
    me, other = site.account(), site.guest()
    ok(follow(me, other))
    tab = open_tab("friends", user=me).sees(other.name)
    ok(me.put("/me/privacy", limit_challenges=True))
    tab.press("friend-setting", "hide_presence on").press("friend-setting", "friend_seeking on")
    assert ok(me.get("/me/privacy")) == {"hide_presence": True, "limit_challenges": True}
    other.open_room(listed=True)
    tab.sees(f"{other.name} is waiting in the lobby.")
    tab.go("inbox").sees(f"{other.name} is waiting in the lobby.", "page")
    assert "#/online" in tab.links("page")
    tab.press("switch", "friend_seeking off").press("switch", "paired off")
    wishes = ok(me.get("/me/notices/preferences"))
    assert (wishes["friend_seeking"], wishes["paired"]) == (False, False)
    tab.go("account").press("sign-out").go("friends").sees("Follow people")
    assert "Settings" not in tab.text("page")


def test_one_follows_from_a_profile_and_from_a_room_until_a_block(site, open_tab):
    game = site.game()
    me, other = game.host, game.opponent
    tab = open_tab(f"user/{other.name}", user=me).press("follow").sees("Unfollow")
    tab.go(f"room/{game.room}").press("person", other.id).press("unfollow")
    assert friends_of(me) == {}
    tab.press("follow")
    assert list(friends_of(me)) == [other.id]
    tab.press("close").go(f"user/{other.name}").press("about").press("ignore", "block")
    tab.until(lambda: "Unfollow" not in tab.text())


def test_the_lobby_has_friends_who_are_there_recent_opponents_and_names(site, open_tab):
    mark = unique().split()[1]
    me, friend, rival = site.guest(), site.guest(f"{mark} Hà"), site.guest(f"{mark} Huế")
    site.game(me, rival, X_WINS)
    ok(follow(me, friend))
    tab = open_tab("online", user=me).sees("Recent opponents").sees(rival.name)
    assert friend.name not in tab.text()
    friend.home()
    tab.press("challenge", friend.name).sees(f"Challenge {friend.name}").press("close")
    type_in(tab, "opponent", mark).submit("opponent", opponent=mark).press("follow", rival.id)
    assert rival.id in friends_of(me)
    tab.submit("opponent", opponent=f"{mark} hue").sees(f"Challenge {rival.name}").press("close")
    tab.submit("opponent", opponent=f"{mark} x").sees("Nobody has that name.", "notice")


def test_an_avatar_is_chosen_on_the_account_screen(site, open_tab):
    me = site.guest()
    chosen = next(each for each in Avatar if each is not avatar_of(Person(me.id, me.name)))
    tab = open_tab("account", user=me).press("avatars").press("avatar", chosen.value)
    assert f'data-avatar="{chosen.value}"' in tab.markup("page")
    assert me.profile()["avatar"] == chosen.value
    ok(me.put("/me/avatar", avatar="drum"))
    tab.go("account").until(lambda: 'data-avatar="drum"' in tab.markup("page"))


def test_every_avatar_is_drawn_and_an_unknown_one_shows_the_default():
    names = [each.value for each in Avatar]
    drawn = re.findall(
        r'id="(\w+)" transform="translate\((\d+)', (ROOT / "web/avatars.svg").read_text()
    )
    placed = re.findall(r'"(\w+)"\] {\s+--nth: (\d+)', (ROOT / "web/css/avatars.css").read_text())
    assert drawn == [(name, str(80 * nth)) for nth, name in enumerate(names)]
    assert placed == [(name, str(nth)) for nth, name in enumerate(names)]
    assert avatar_of(Person("id", "A", "from the future")) is avatar_of(Person("id", "B"))
    assert {avatar_of(Person(f"{number:x}", "A")) for number in range(999)} == set(Avatar)
