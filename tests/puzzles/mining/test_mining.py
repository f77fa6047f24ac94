import json
import sys

import pytest
from msgspec.structs import replace

from engine.position import Position
from engine.threats import Solver
from puzzles.collection import Collection, decode, encode, shipped
from puzzles.mining.__main__ import main, mine
from puzzles.mining.crosscheck import AGREES, compare
from puzzles.mining.crosscheck import main as crosscheck


def test_a_stopped_run_goes_on_to_the_same_puzzles_and_keeps_the_calendar(tmp_path):
    whole, parts = tmp_path / "whole.json", tmp_path / "parts.json"
    for file in (whole, parts):
        file.write_bytes(encode(Collection(days=("kept",))))
    mined = mine(whole, scale=1, most_games=8)
    mine(parts, scale=1, most_games=3)
    mine(parts, scale=1, most_games=5)
    assert decode(parts.read_bytes()) == mined
    assert (mined.games, mined.days) == (8, ("kept",))
    assert 0 < len(mined.puzzles) <= 8


@pytest.mark.parametrize("text", ["{", json.dumps({"version": 2})])
def test_a_file_that_cannot_be_read_is_left_alone(tmp_path, capsys, text):
    file = tmp_path / "puzzles.json"
    file.write_text(text)
    assert main(["--file", str(file)]) == 2
    assert (file.read_text(), "puzzles.json" in capsys.readouterr().err) == (text, True)


def test_the_cross_check_notices_a_wrong_length_and_a_wrong_list():
    puzzle = next(p for p in shipped().puzzles if p.length == 2 and len(p.wins) == 2)

    def prove(board, length):
        position = Position(board)
        won = Solver(position, threes=True).find(length, 1000)
        return (
            set(map(position.point, position.cells(position.forks(position.turn))))
            if won
            else set()
        )

    assert compare(puzzle, prove) == AGREES
    assert "shorter" in compare(replace(puzzle, length=3), prove)
    assert "not listed" in compare(replace(puzzle, wins=puzzle.wins[:1]), prove)


def test_the_cross_check_fails_when_the_other_prover_finds_nothing(tmp_path, capsys):
    file, prover = tmp_path / "puzzles.json", tmp_path / "prover.py"
    file.write_bytes(
        encode(Collection(puzzles=(next(p for p in shipped().puzzles if p.length == 2),)))
    )
    prover.write_text(
        "import sys\n"
        "for line in sys.stdin:\n"
        "    if word := {'START': 'OK', 'DONE': 'PROVED'}.get(line.split()[0]):\n"
        "        print(word, flush=True)\n"
    )
    assert crosscheck([f"{sys.executable} {prover}", "--file", str(file)]) == 1
    assert "does not find" in capsys.readouterr().out
