from engine.network import shipped_network
from engine.position import Position
from engine.rules import Board, Game
from engine.search import Search
from engine.threats import known_win
from tests.diagrams import board, scramble

QUIET = Game.new(15, ["h8", "i9", "j8", "i8", "i7", "h6"]).board


def grown(start, playouts, earlier=None):
    search = Search(Position(start), shipped_network(), earlier)
    while search.playouts < playouts and not search.root.proof:
        search.playout()
    return search


def holds(position, wins, length, seen):
    """Whether the known wins beat every reply on every empty point, within `length` moves."""
    win = known_win(position, wins)
    if not win or win.length > length:
        return False
    if win.length <= 2 or position.stones in seen:
        return True
    seen.add(position.stones)
    position.push(win.move)
    sound = not position.wins(position.turn) and not position.is_full
    for cell in position.empty_cells():
        position.push(cell)
        sound = sound and holds(position, wins, win.length - 1, seen)
        position.pop()
    position.pop()
    return sound


def test_a_search_leaves_the_position_as_it_was():
    search = grown(QUIET, 200)
    assert search.position.keys == Position(QUIET).keys
    assert search.position.ply == 0


def test_every_proof_holds_against_every_reply():
    lengths, losses = set(), 0
    for seed in range(70):
        search = grown(scramble(seed, stones=8 + seed % 10), 400)
        position, proof = search.position, search.root.proof
        if proof > 0:
            assert holds(position, search.wins, proof, set()), seed
            lengths.add(proof)
        elif proof < 0:
            for cell in position.empty_cells():
                position.push(cell)
                assert holds(position, search.wins, -proof, set()), seed
                position.pop()
            losses += 1
    assert max(lengths) >= 5
    assert losses


def test_a_loss_with_no_threat_standing_is_proved_only_once_every_point_is_tried():
    start = board(
        """
        . . X . . . . . . . X
        . . X . . . . . . . X
        X X . . . . . . X X .
        """,
        at="c7",
    ).passed()
    search = grown(start, 20_000)
    assert search.root.proof < 0
    assert len(search.root.children) == len(start.empty_points())


def test_the_tree_is_kept_for_a_position_that_it_holds():
    first = grown(QUIET, 300)
    move = first.root.ranked()[0]
    reply = move.ranked()[0]
    later = QUIET.play(first.position.point(move.move)).play(first.position.point(reply.move))
    assert grown(later, 0, first).root is reply


def test_the_tree_is_not_taken_for_another_position():
    first = grown(QUIET, 100)
    for other in (QUIET.passed(), Board(20, QUIET.x, QUIET.o), Game.new(15, ["h8"]).board):
        assert grown(other, 0, first).root.visits == 0
