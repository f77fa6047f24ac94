"""The table classes say what the migrations have made."""

import os
import subprocess
import sys

import pytest

from backend.database.opening import MigrationRow
from backend.database.rows import CompositeKeyRow
from tests.backend.database import schema
from tests.backend.database.schema import TABLES

_TYPES = {
    "Text": "TEXT",
    "Integer": "INTEGER",
    "Boolean": "BOOLEAN",
    "DoublePrecision": "DOUBLE PRECISION",
    # Every key that is pointed to is text.
    "ForeignKey": "TEXT",
}


def test_every_table_has_a_class_with_its_columns_and_its_key(site):
    stored, references = schema.columns(site), schema.foreign_keys(site)
    assert sorted(stored) == sorted(table._meta.tablename for table in TABLES)
    # The table of migrations is made from its class.
    for table in set(TABLES) - {MigrationRow}:
        name = table._meta.tablename
        declared = [
            (column._meta.name, _TYPES[type(column).__name__], column._meta.null)
            for column in table._meta.columns
        ]
        assert declared == stored[name], name
        assert table.key_columns() == schema.primary_key(site, name), name
        for column in table._meta.foreign_key_columns:
            target = column._foreign_key_meta.resolved_references._meta.tablename
            assert (name, column._meta.name, target) in references


@pytest.mark.parametrize("method", ["save", "remove", "refresh", "update_self"])
def test_a_row_without_a_key_of_one_column_cannot_be_saved_by_one(method):
    keyless = [table for table in TABLES if len(table.key_columns()) != 1]
    assert keyless
    for table in keyless:
        assert issubclass(table, CompositeKeyRow)
        with pytest.raises(TypeError, match="no one-column key"):
            getattr(table(_ignore_missing=True), method)()


def test_importing_the_server_chooses_no_database_and_leaves_the_environment_alone():
    code = (
        "import os; before = dict(os.environ); import backend.commands.serve;"
        "assert dict(os.environ) == before;"
        "from backend.database.current import DB; assert DB.engine is None"
    )
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PICCOLO")}
    assert subprocess.run([sys.executable, "-c", code], env=plain, check=False).returncode == 0
