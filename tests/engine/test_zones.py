from contextlib import suppress

from engine.network import shipped_network
from engine.position import Position
from engine.search import Search, Style
from engine.threats import OutOfWorkError, Solver
from engine.zones import zone_of
from tests.diagrams import board, marks, scramble

SEEDS = 300
TWO_CROSSINGS = """
    . . X . . . . . . . X
    . . X . . . . . . . X
    X X . . . . . . X X .
"""


def solved(start, length=6):
    """The position, the wins that prove it, and their length; or None."""
    position, wins = Position(start), ({}, {})
    with suppress(OutOfWorkError):
        if win := Solver(position, threes=True, wins=wins).shortest(length, 150):
            return position, wins, win.length
    return None


def grown(start, playouts, earlier=None):
    search = Search(Position(start), shipped_network(), earlier, Style(zones=True))
    while search.playouts < playouts and not search.root.proof:
        search.playout()
    return search


def test_no_stone_outside_a_zone_spoils_the_win():
    lengths, spared = set(), 0
    for seed in range(SEEDS):
        start = scramble(seed, stones=8 + seed % 22)
        if not (found := solved(start)):
            continue
        position, wins, length = found
        outside = set(position.empty_cells()) - set(zone_of(position, wins))
        for cell in outside:
            position.skip()
            position.push(cell)
            assert Solver(position, threes=True).find(length, 50_000), (seed, cell)
            position.rewind(0)
        lengths.add(length)
        spared += len(outside)
    assert lengths >= {1, 2, 3, 4, 5}
    assert spared > 10 * SEEDS


def test_a_zone_has_the_far_end_of_a_four_and_the_defenders_own_fours():
    diagram = """
        O X X X X * * . .
        . . . . . . . . .
        . . . . . . . . .
    """
    position, wins, _ = solved(board(diagram, at="c7"))
    assert set(map(position.point, zone_of(position, wins))) == marks(diagram, "*", at="c7")
    diagram = """
        . . . X X X . . . .
        . . . . . . . . . .
        X O O O * * . . . .
    """
    position, wins, _ = solved(board(diagram, at="c7"))
    assert set(map(position.point, zone_of(position, wins))) > marks(diagram, "*", at="c7")


def test_a_proof_with_a_quiet_move_has_no_zone():
    start = board(TWO_CROSSINGS.replace("X X .\n", ". X .\n").replace("X X .", "X . ."), at="c7")
    search = grown(start, 20_000)
    assert search.root.proof > 0
    assert solved(start, 8) is None
    assert zone_of(search.position, search.wins) is None


def test_zones_prove_a_loss_without_trying_every_point():
    search = grown(board(TWO_CROSSINGS, at="c7").passed(), 20_000)
    assert search.root.proof < 0
    assert len(search.root.children) < 40


def test_a_search_that_goes_on_after_a_reply_outside_the_zone_finds_the_win():
    start = board(TWO_CROSSINGS, at="c7").passed()
    earlier = grown(start, 20_000)
    for point in start.empty_points()[::7]:
        search = grown(start.play(point), 2000, earlier)
        assert search.root.proof > 0
        assert search.wins[search.position.turn][search.position.stones]
