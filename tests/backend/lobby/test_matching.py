from backend.lobby.matching import Seeker, pairs


def seeker(name, rating, since=0, terms="same", apart=()):
    return Seeker(name, terms, rating, since, set(apart))


def paired(now, *seekers):
    return [first.person + second.person for first, second in pairs(seekers, now)]


def test_the_longest_waiter_gets_the_nearest_rating():
    assert paired(3, seeker("c", 1510, 2), seeker("b", 1600, 1), seeker("a", 1500)) == ["ac"]


def test_the_reach_widens_as_both_wait():
    far = seeker("a", 1500), seeker("b", 1900, since=100)
    assert (paired(109, *far), paired(110, *far)) == ([], ["ab"])


def test_other_terms_and_blocks_never_pair():
    assert paired(1000, seeker("a", 1500), seeker("b", 1500, terms="other")) == []
    assert paired(1000, seeker("a", 1500), seeker("b", 1500, apart="a")) == []
