import shlex
import sys

import pytest

from training import ladder, spar
from training.openings import level_openings


def test_openings_come_from_the_seed():
    openings = level_openings([15, 20], 3, seed=1)
    assert [game.size for game in openings] == [15, 20, 15]
    assert openings == level_openings([15, 20], 3, seed=1) != level_openings([15, 20], 3, seed=2)


def test_ratings_add_up_from_the_beginner_as_far_as_the_steps_join(capsys):
    ladder.main(["1", "2", "4", "--pairs", "1"])
    lines = capsys.readouterr().out.splitlines()
    assert ["rating" in line for line in lines] == [True, True, False]


def test_the_policy_alone_beats_the_first_level_behind_the_protocol(tmp_path, capsys):
    openings = tmp_path / "openings.txt"
    openings.write_text("15 h8 i9 a1\n20 k11\n")
    brain = shlex.join([sys.executable, "-c", "from engine.gomocup.brain import main; main()"])
    spar.main([str(openings), f"{brain} --level 1", "--playouts", "0"])
    assert capsys.readouterr().out.splitlines()[-1].startswith("+2 =0 -0")


def test_a_missing_file_of_openings_gets_a_message(tmp_path, capsys):
    with pytest.raises(SystemExit):
        spar.main([str(tmp_path / "none.txt"), "brain"])
    assert "none.txt" in capsys.readouterr().err
