import pytest

from tests.released.make import make


@pytest.mark.slow
def test_a_release_can_be_recorded_with_every_table_and_every_key(tmp_path):
    """`make` itself fails on a table or a storage key that it leaves out."""
    make(tmp_path / "release")
    written = {file.name for file in (tmp_path / "release").iterdir()}
    assert written == {"caro.sql", "answers.json", "storage.json"}
