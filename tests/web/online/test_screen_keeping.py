from tests.names import unique
from web.py.shell.events import AccountDeleted, LessonDone


def requests(tab):
    return tab.browser.device.requests_to_persist


def test_storage_is_kept_once_something_is_finished_and_not_on_arrival(open_tab):
    tab = open_tab().play("h8").sees_stones(2)
    tab.do(lambda: tab.app.publish(AccountDeleted()))
    assert requests(tab) == 0
    for _ in range(2):
        tab.do(lambda: tab.app.publish(LessonDone("open-four")))
        assert requests(tab) == 1


def test_storage_is_kept_for_a_new_guest(site, open_tab):
    tab = open_tab("online").press("seek", 0)
    assert requests(tab) == 0
    tab.submit("nickname", name=unique()).press("unseek")
    assert requests(tab) == 1


def test_storage_is_kept_for_a_new_room_but_not_for_those_found_on_arrival(site, open_tab):
    me = site.guest()
    me.open_room(clock={"days": 3})
    tab = open_tab("online", user=me).sees("All my games")
    assert requests(tab) == 0
    tab.press("challenge").press("room-clock", "days").press("create-room")
    tab.until(lambda: requests(tab) == 1)
