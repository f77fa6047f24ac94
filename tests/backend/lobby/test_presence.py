from tests.backend.clients import eventually


def sockets_of(site, user):
    return len(site.sql("SELECT 1 FROM presence WHERE person = ?", user.id))


def test_a_person_is_online_until_their_last_home_socket_closes(site):
    guest = site.guest()
    tabs = [guest.home(), guest.home()]
    for tab in tabs:
        tab.settled()
    assert sockets_of(site, guest) == 2
    for left in (1, 0):
        tabs.pop().close()
        eventually(lambda left=left: sockets_of(site, guest) == left)
