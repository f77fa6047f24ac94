from itertools import combinations
from random import Random
from string import ascii_lowercase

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


def test_a_room_takes_any_rating_that_the_seeker_does_and_never_another_room():
    room, other = (seeker(name, 1900, since=100)._replace(room=name) for name in "rs")
    assert paired(100, room, other) == []
    assert paired(100, room, seeker("a", 1500)) == ["ar"]
    assert paired(100, room, seeker("a", 1500, since=100)) == []


def test_in_any_crowd_each_has_one_game_and_no_two_who_suit_are_left():
    random = Random(0)
    for _ in range(200):
        crowd = [
            seeker(
                name,
                random.randrange(1000, 2000, 50),
                random.randrange(20),
                random.choice("xy"),
                random.sample(ascii_lowercase, 3),
            )._replace(room=random.choice([None, None, "room"]))
            for name in random.choices(ascii_lowercase, k=15)
        ]

        def suit(one, other):
            willing = one.takes(other, 20) and other.takes(one, 20)
            return willing and one.terms == other.terms and not (one.room and other.room)

        found = list(pairs(crowd, 20))
        playing = [one.person for pair in found for one in pair]
        assert len(playing) == len(set(playing))
        assert all(suit(*pair) for pair in found)
        left = [one for one in crowd if one.person not in playing]
        assert not any(suit(*pair) for pair in combinations(left, 2))
