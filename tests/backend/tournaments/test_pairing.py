"""Whole tournaments with random results, with no server."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from backend.tournaments import arena, swiss
from backend.tournaments.record import Entry, Game, Tally
from backend.tournaments.scoring import tally
from backend.tournaments.standings import Standings
from backend.wire.accounts import Person
from backend.wire.tournaments import REPEAT_AFTER, SWISS_PLAYERS_MAX, Attendance, Kind
from engine.rules import Outcome

RESULTS = X_WON, O_WON = Outcome("x"), Outcome("o")


def entry(name, **fields):
    return Entry(str(name), 0, 0, tally=Tally(**fields))


def as_sets(pairs):
    return {frozenset(pair) for pair in pairs}


class Swiss:
    def __init__(self, count, rounds, seed, results=(X_WON, X_WON, O_WON, O_WON, Outcome.DRAW)):
        self.random, self.rounds, self.results = Random(seed), rounds, results
        self.entries = {str(number): entry(number) for number in range(count)}
        self.games, self.round = [], 0

    def play_round(self, present=None, apart=None):
        self.round += 1
        players = [self.entries[name] for name in present or self.entries]
        paired = swiss.pair_round(players, apart or {}, self.rounds - self.round, self.random)
        for x, o in paired.pairs:
            result = self.random.choice(self.results)
            self.games.append(Game("", self.round, len(self.games), x, o, x, False, result))
        for name, old in self.entries.items():
            byes = (*old.byes, self.round) if name == paired.bye else old.byes
            own = [game for game in self.games if name in (game.x, game.o)]
            self.entries[name] = replace(old, byes=byes, tally=tally(Kind.SWISS, name, own, byes))
        return paired


def ways_to_pair(names):
    if len(names) < 2:
        yield []
    for other in names[1:]:
        rest = [name for name in names[1:] if name != other]
        yield from ([(names[0], other), *more] for more in ways_to_pair(rest))


@pytest.mark.parametrize("count", range(2, 13))
def test_a_small_field_can_play_all_against_all_with_no_repeat_and_one_bye_each(count):
    for seed in range(12 if count < 11 else 2):
        event = Swiss(count, count - 1 + count % 2, seed)
        byes = [event.play_round().bye for _ in range(event.rounds)]
        met = Counter(frozenset((game.x, game.o)) for game in event.games)
        assert met == dict.fromkeys(as_sets(combinations(event.entries, 2)), 1)
        assert Counter(filter(None, byes)) == dict.fromkeys(event.entries if count % 2 else (), 1)


@pytest.mark.parametrize("seed", range(20))
def test_a_class_meets_nobody_twice_and_has_even_sides(seed):
    event = Swiss(14 + seed, 7, seed)
    for _ in range(event.rounds):
        paired = event.play_round()
        seated = [*(name for pair in paired.pairs for name in pair), *filter(None, [paired.bye])]
        assert sorted(seated) == sorted(event.entries)
        for name in event.entries:
            sides = "".join("xo"[g.o == name] for g in event.games if name in (g.x, g.o))
            assert abs(sides.count("x") - sides.count("o")) <= 2
            assert "xxx" not in sides
            assert "ooo" not in sides
    assert len(as_sets((game.x, game.o) for game in event.games)) == len(event.games)


@pytest.mark.parametrize("seed", range(40))
def test_whoever_comes_and_goes_repeats_are_the_fewest_possible_and_byes_go_round(seed):
    event = Swiss(8, 12, seed)
    for _ in range(event.rounds):
        present = event.random.sample(list(event.entries), event.random.randint(2, 8))
        met = Counter(frozenset((game.x, game.o)) for game in event.games)
        byes = {name: len(event.entries[name].byes) for name in present}
        due = [name for name in present if byes[name] == min(byes.values())]
        paired = event.play_round(present)
        resting = due if len(present) % 2 else [None]
        assert paired.bye in resting
        fewest = min(
            sum(met[frozenset(pair)] for pair in pairs)
            for bye in resting
            for pairs in ways_to_pair([name for name in present if name != bye])
        )
        assert sum(met[frozenset(pair)] for pair in paired.pairs) == fewest


@pytest.mark.parametrize("seed", range(20))
def test_scores_are_as_close_as_can_be_and_the_bye_goes_to_the_lowest(seed):
    random = Random(seed)
    score = {str(number): random.randrange(8) / 2 for number in range(9)}
    players = [entry(name, score=points) for name, points in score.items()]
    pairs, bye = swiss.pair_round(players, {}, 0, random)
    assert score[bye] == min(score.values())

    def gaps(pairs):
        return sum((score[x] - score[o]) ** 2 for x, o in pairs)

    assert gaps(pairs) == min(map(gaps, ways_to_pair([name for name in score if name != bye])))
    assert max(score[name] for name in pairs[0]) == max(score.values())


def test_a_block_outweighs_scores_but_not_a_repeat():
    apart = {"a": {"b"}, "b": {"a"}}
    players = [entry("a", score=3), entry("b", score=3), entry("c"), entry("d")]
    assert frozenset("ab") not in as_sets(swiss.pair_round(players, apart, 0, Random(0)).pairs)
    players[0] = entry("a", met=(("c", 1), ("d", 1)))
    players[2:] = [entry(name, met=(("a", 0),)) for name in "cd"]
    assert frozenset("ab") in as_sets(swiss.pair_round(players, apart, 0, Random(0)).pairs)


def test_the_largest_field_is_paired_by_score():
    event = Swiss(SWISS_PLAYERS_MAX, 9, 0, RESULTS)
    event.play_round()
    before = dict(event.entries)
    pairs = event.play_round().pairs
    assert len(pairs) == SWISS_PLAYERS_MAX // 2
    assert all(before[x].tally.score == before[o].tally.score for x, o in pairs)


@pytest.mark.parametrize("seed", range(30))
def test_ranks_follow_score_then_buchholz_then_sonneborn_berger(seed):
    event = Swiss(5 + seed % 8, 4, seed, (X_WON, O_WON, Outcome.DRAW, None))
    standings = Standings(Kind.SWISS)
    for _ in range(event.rounds):
        event.play_round()
        standings.update(event.entries.values())
    shares = {X_WON: (1, 0), O_WON: (0, 1), Outcome.DRAW: (0.5, 0.5)}
    halves = [
        half
        for game in event.games
        if game.result
        for half in zip((game.x, game.o), (game.o, game.x), shares[game.result], strict=True)
    ]
    score = {
        name: len(one.byes) + sum(share for own, _, share in halves if own == name)
        for name, one in event.entries.items()
    }
    merit = {
        name: (
            score[name],
            sum(score[other] for own, other, _ in halves if own == name),
            sum(score[other] * share for own, other, share in halves if own == name),
        )
        for name in score
    }
    rows = [standings.row(Person(one.person, "")) for one in standings]
    found = [(row.score, row.buchholz, row.sonneborn_berger) for row in rows]
    assert found == [merit[row.user.id] for row in rows] == sorted(merit.values(), reverse=True)
    for row in rows:
        assert row.rank == 1 + sum(other > merit[row.user.id] for other in merit.values())


@pytest.mark.parametrize("seed", range(10))
def test_arena_standings_kept_up_change_by_change_equal_fresh_ones(seed):
    random, kept = Random(seed), Standings(Kind.ARENA)
    for _ in range(200):
        changed = entry(random.randrange(30), score=random.randrange(6), wins=random.randrange(2))
        kept.update([replace(changed, attendance=random.choice(list(Attendance)))])
    fresh = Standings(Kind.ARENA, kept.entries.values())
    assert (list(kept), kept.active) == (list(fresh), fresh.active)
    assert [one.tally.score for one in kept] == sorted(one.tally.score for one in kept)[::-1]


@pytest.mark.parametrize(
    ("results", "sheet", "streak"),
    [
        ("ww", (2, 2), True),
        ("wwww", (2, 2, 4, 4), True),
        ("wwdw", (2, 2, 2, 2), False),
        ("wwlww", (2, 2, 0, 2, 2), True),
        ("wdw", (2, 1, 2), False),
        ("WWW", (2, 2, 2), False),
        ("wwWw", (2, 2, 2, 4), True),
        ("wwLw", (2, 2, 0, 2), False),
        ("ww-w", (2, 2, 4), True),
    ],
)
def test_arena_points_double_after_two_wins_and_a_forfeit_makes_no_streak(results, sheet, streak):
    """A capital is a forfeit, and a dash has no result."""
    outcomes = {"w": X_WON, "l": O_WON, "d": Outcome.DRAW, "-": None}
    games = [
        Game("", 1, number, "me", "you", "me", False, outcomes[letter.lower()], letter.isupper())
        for number, letter in enumerate(results)
    ]
    found = tally(Kind.ARENA, "me", games)
    assert (found.sheet, found.score, found.streak) == (sheet, sum(sheet), streak)


def arena_pairs(waiting, active=None, apart=None, now=0):
    active = set(active or (one.person for one in waiting))
    return as_sets(arena.pair_waiting(waiting, active, apart or {}, now))


def test_an_arena_pairs_neighbours_but_not_those_who_have_just_met():
    a, b, c, d = map(entry, "abcd")
    assert arena_pairs([a, b, c, d]) == as_sets(["ab", "cd"])
    c, d = entry("c", met=(("d", 1),)), entry("d", met=(("c", 0),))
    for now in (0, REPEAT_AFTER):
        assert arena_pairs([a, b, c, d], now=now) == as_sets(["ac", "bd"])
    assert arena_pairs([c, d], "abcd", now=REPEAT_AFTER - 1) == set()
    assert arena_pairs([c, d], "abcd", now=REPEAT_AFTER) == arena_pairs([c, d]) == as_sets(["cd"])


def test_an_arena_pairs_those_who_block_only_if_one_has_nobody_else():
    waiting, apart = [entry("a"), entry("b")], {"a": {"b"}, "b": {"a"}}
    assert arena_pairs(waiting, "abc", apart, now=3600) == set()
    assert arena_pairs(waiting, "ab", apart) == as_sets(["ab"])


def test_an_arena_leaves_out_whoever_has_waited_least():
    waiting = [replace(entry(name), ready_at=at) for name, at in zip("abc", (5, 9, 0), strict=True)]
    assert arena_pairs(waiting, now=10) == as_sets(["ac"])
