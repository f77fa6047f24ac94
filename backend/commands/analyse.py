"""`caro analyse`: a game file's result under our rule, or the best move if it is undecided."""

import argparse
import json
import textwrap
from collections.abc import Iterable, Iterator

from backend.commands.inputs import counting_number, file_label, read_file
from backend.errors import CommandError
from engine.files import GameFileError, Record, read_all_games
from engine.hints import find_hint
from engine.reasons import Hint
from engine.rules import COLUMNS, SIZES, Board, Game, Point, Side
from engine.slices import finish


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        metavar="FILE",
        help="moves, a link, SGF, PlayOK text, .psq, .rec, .sav or RIF; - for standard input",
    )
    add("--size", type=int, choices=SIZES, help="the board, for a file that does not state it")
    add(
        "--game", type=counting_number, metavar="N", help="which game (default: the first readable)"
    )
    add("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    label = file_label(args.file)
    try:
        games = read_all_games(read_file(args.file), args.size)
    except GameFileError as error:
        raise CommandError(f"{label}: {error}") from error
    errors = [game for game in games if isinstance(game, GameFileError)]
    number = args.game or next(n for n, game in enumerate(games, 1) if isinstance(game, Record))
    if number > len(games):
        raise CommandError(f"{label}: there is no game {number}, the last is {len(games)}")
    record = games[number - 1]
    if isinstance(record, GameFileError):
        raise CommandError(f"{label}: {record}")
    hint = None if record.game.outcome else finish(find_hint(record.game.board))
    if args.json:
        skipped = [{"game": e.game, "code": e.problem.value, "message": str(e)} for e in errors]
        in_file = {"game": number, "games": len(games), "skipped": skipped}
        print(json.dumps(_fields(record, hint) | in_file))
        return 0
    if len(games) > 1:
        print(f"Game {number} of {len(games)}. Choose another with --game.")
    for skipped_game in errors:
        print(f"Cannot be read: {skipped_game}")
    print(*_report(record, hint), sep="\n")
    return 0


def _fields(record: Record, hint: Hint | None) -> dict[str, object]:
    game = record.game
    return {
        "size": game.size,
        "moves": _names(game.moves),
        "result": game.outcome.value if game.outcome else None,
        "best": str(hint.point) if hint else None,
        "reason": hint.reason.value if hint else None,
        "proof": hint.proof if hint else None,
        "to_move": game.turn.value if hint else None,
        "start": {side.value: _names(sorted(game.start.stones(side))) for side in Side}
        | {"to_move": game.start.turn.value},
        "players": {"x": record.x_name, "o": record.o_name},
        "notes": [{"code": note.remark.value, "message": str(note)} for note in record.notes],
    }


def _names(points: Iterable[Point]) -> list[str]:
    return [str(point) for point in points]


def _report(record: Record, hint: Hint | None) -> Iterator[str]:
    game = record.game
    for side, name in zip(Side, (record.x_name, record.o_name), strict=True):
        if name:
            yield f"{side.name}: {name}"
    yield from _diagram(game.board)
    for side in Side:
        if stones := game.start.stones(side):
            yield _listing(f"Set up for {side.name}", sorted(stones))
    if game.moves:
        yield _listing("Moves", game.moves)
    yield from (f"Note: {note}" for note in record.notes)
    yield _advice(game.turn, hint) if hint else _result(game)


def _listing(title: str, points: Iterable[Point]) -> str:
    return textwrap.fill(f"{title}: {' '.join(_names(points))}", 80, subsequent_indent="  ")


def _diagram(board: Board) -> Iterator[str]:
    for row in reversed(range(board.size)):
        stones = (board.stone(Point(col, row)) for col in range(board.size))
        yield f"{row + 1:2} " + " ".join(stone.name if stone else "." for stone in stones)
    yield "   " + " ".join(COLUMNS[: board.size])


def _result(game: Game) -> str:
    winner = game.outcome.winner if game.outcome else None
    return f"Result: {winner.name} has won." if winner else "Result: a draw."


def _advice(turn: Side, hint: Hint) -> str:
    advice = f"{turn.name} to move. Best: {hint.point} ({hint.reason.value.replace('-', ' ')})."
    if not hint.proof:
        return advice
    winner = turn if hint.proof > 0 else turn.other
    return f"{advice} {winner.name} has a forced win in {abs(hint.proof)}."
