"""Playing a game, and taking from it the one puzzle that is most wanted."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from operator import itemgetter
from random import Random

from engine.instinct import Instinct
from engine.network import shipped_network
from engine.novice import Novice
from engine.position import Position
from engine.rules import Board, Game, Point
from engine.slices import finish
from engine.threats import OutOfWorkError, Solver, Win
from puzzles.making import make_defence, make_puzzle
from puzzles.mining.shelves import DEFENCES, Shelf, Stock
from puzzles.proving import Allowance, Prover
from puzzles.puzzle import Puzzle
from puzzles.survey import LONGEST
from puzzles.themes import themes_of_win

# Most games on 10x10 are drawn, so it takes more of them.
_SIZES = (10, 10, 10, 15, 15, 15, 15, 20, 20)
# Levels 8 and 7, and one who errs more.
_PLAYERS = (Instinct(whim=0.3), Instinct(whim=1.0), Instinct(whim=1.6))
# A fuller board is hard to read on a phone.
_MOST_STONES = 64
_GLANCE_WORK = 400
# Surveying takes this many times the work of finding one win, or more.
_SURVEY_RATIO = 25
_DEFENCE_PLIES = range(11, 36)
# In the network's values: how the one defence leaves the game, and how much worse the next is.
_LEVEL, _WORSE = 0.6, 0.5
# Makes the best shapes, and blocks what it must. Its move is the obvious one.
_HASTY = Novice(oversight=0, caution=0.8, sees_crossings=True, alert=True)
_OBVIOUS_KEPT = 0.2


def play(rng: Random) -> Game:
    """It may start off the centre, so that the edge has a part in it."""
    game = Game.new(rng.choice(_SIZES))
    game = game.play(Point(*(rng.randrange(3, game.size - 3) for _ in range(2))))
    players = rng.choices(_PLAYERS, k=2)
    while not game.outcome and len(game.moves) < _MOST_STONES:
        game = game.play(players[len(game.moves) % 2].choose(game.board, rng))
    return game


def dig(number: int, stock: Stock) -> Puzzle | None:
    """From the game that has this number."""
    rng = Random(number)
    game = play(rng)
    finds = list(_wins(game, stock, rng)) if stock.wants_wins else []
    if stock.need(DEFENCES):
        finds.append((DEFENCES, game.board))
    for shelf, board in sorted(finds, key=lambda find: -stock.need(find[0]))[:2]:
        made = _defence(game) if shelf is DEFENCES else make_puzzle(board, shelf.nodes)
        if isinstance(made, Puzzle) and stock.shelf_for(made.length, made.themes):
            return made
    return None


def _proved(board: Board) -> tuple[Prover, Win, int] | None:
    """The quickest win by threats and the work that it took, if that is little."""
    prover, allowance = Prover(board), Allowance(_GLANCE_WORK)
    with suppress(OutOfWorkError):
        if win := finish(prover.shortest(LONGEST, 0, allowance)):
            return prover, win, _GLANCE_WORK - allowance.nodes
    return None


def _long_fours(game: Game) -> list[int]:
    """The plies at which a side that is under threat has a long win by fours, taken or not."""
    position, plies = Position(game.start), []
    solver = Solver(position, threes=False)
    for ply, move in enumerate(game.moves):
        if position.forks(1 - position.turn):
            with suppress(OutOfWorkError):
                win = solver.shortest(LONGEST, _GLANCE_WORK)
                plies += [ply] if win and win.length > 3 else []
        position.push(position.cell(move))
    return plies


def _wins(game: Game, stock: Stock, rng: Random) -> Iterator[tuple[Shelf, Board]]:
    """Also the winner's last positions, for as far back as the win is easy to prove."""
    last = range(len(game.moves) - 1 if game.outcome else 0, 0, -2)
    proofs = ((ply, _proved(game.until(ply).board)) for ply in last)
    found = dict(takewhile(itemgetter(1), proofs))
    found |= {ply: _proved(game.until(ply).board) for ply in _long_fours(game) if ply not in found}
    for ply, proof in found.items():
        if not proof:
            continue
        board, (prover, win, work) = game.until(ply).board, proof
        line = list(map(prover.position.point, prover.line()))
        shelf = stock.shelf_for(win.length, themes_of_win(board, line))
        if shelf and _SURVEY_RATIO * work < shelf.nodes:
            obvious = win.length > 2 and _wins_by(prover, _HASTY.choose(board, rng), win.length)
            if not obvious or rng.random() < _OBVIOUS_KEPT:
                yield shelf, board


def _wins_by(prover: Prover, move: Point, length: int) -> bool:
    with suppress(OutOfWorkError):
        cell = prover.position.cell(move)
        return bool(finish(prover.try_move(cell, length, 0, Allowance(_GLANCE_WORK))))
    return False


def _defence(game: Game) -> Puzzle | None:
    """The last of the game's threats that has just one answer."""
    for board in reversed(list(_threats(game))):
        if puzzle := make_defence(board, DEFENCES.nodes):
            return puzzle
    return None


def _threats(game: Game) -> Iterator[Board]:
    """Positions after a three or a four that could have been played, if they look promising."""
    position = Position(game.start)
    for ply, move in enumerate(game.moves[: _DEFENCE_PLIES.stop]):
        me = position.turn
        is_calm = not any(position.wins(side) or position.forks(side) for side in (0, 1))
        threats = position.threes(me) | position.fours(me)
        for cell in position.cells(threats) if is_calm and ply in _DEFENCE_PLIES else ():
            position.push(cell)
            if _seems_to_have_one_defence(position):
                yield game.until(ply).board.play(position.point(cell))
            position.pop()
        position.push(position.cell(move))


def _seems_to_have_one_defence(position: Position) -> bool:
    """By the network, which takes a thousandth of the time that the proofs do."""
    me = position.turn
    if position.wins(1 - me):
        blocks = position.saves()
    else:
        blocks = position.fork_defences() if position.forks(1 - me) else []
    dangers = []
    for block in blocks if len(blocks) > 1 else ():
        position.push(block)
        dangers.append(shipped_network()(position).value)
        position.pop()
    least, *others = sorted(dangers) or [1.0]
    return abs(least) < _LEVEL and others[0] > least + _WORSE
