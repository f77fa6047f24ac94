"""Writes that share a commit still succeed or fail each for itself."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from backend.database.current import DB, use
from backend.database.engine import Isolation
from backend.database.opening import engine_for
from backend.settings import ServerSettings
from tests.loops import run


def adding(text, then=None):
    async def work():
        await DB.run("INSERT INTO note VALUES (?, NULL)", text)
        if then:
            await then()
        return text

    return work


@pytest.fixture
def outcome(tmp_path):
    """Gives what each of the writes answered, what is stored, and the number of commits."""
    settings = replace(ServerSettings.from_environment(), data=tmp_path)

    async def all_of(*works):
        use(engine_for(settings))
        async with DB.connected(settings):
            assert DB.writer.run("PRAGMA synchronous") == [{"synchronous": 2}]
            DB.writer.run(
                "CREATE TABLE note (text TEXT PRIMARY KEY,"
                " after TEXT REFERENCES note DEFERRABLE INITIALLY DEFERRED)"
            )
            statements = []
            DB.writer.direct.set_trace_callback(statements.append)
            writes = [DB.write(work, Isolation.SERIALIZABLE) for work in works]
            answers = await asyncio.gather(*writes, return_exceptions=True)
            await DB.write(adding("later"), Isolation.SERIALIZABLE)
            with closing(sqlite3.connect(settings.file)) as other:
                stored = [text for (text,) in other.execute("SELECT text FROM note ORDER BY rowid")]
        named = [one if isinstance(one, str) else type(one) for one in answers]
        assert stored.pop() == "later"
        return named, stored, statements.count("COMMIT") - 1

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("backend.database.group_commit.FILLS_FOR", 60)
        yield lambda *works: run(all_of(*works))


def test_one_that_fails_is_undone_and_the_rest_share_a_commit(outcome):
    async def refuse():
        raise LookupError

    answers, stored, commits = outcome(adding("a"), adding("b", refuse), adding("a"), adding("c"))
    assert answers == ["a", LookupError, sqlite3.IntegrityError, "c"]
    assert (stored, commits) == (["a", "c"], 1)


def test_if_the_commit_fails_none_is_acknowledged(outcome):
    dangling = adding("b", lambda: DB.run("UPDATE note SET after = 'nothing'"))
    answers, stored, _ = outcome(adding("a"), dangling, adding("c"))
    assert (answers, stored) == ([sqlite3.IntegrityError] * 3, [])


def test_if_sqlite_gives_up_the_transaction_those_before_fail_and_those_after_go_on(outcome):
    fatal = adding("b", lambda: DB.run("INSERT OR ROLLBACK INTO note VALUES ('a', NULL)"))
    answers, stored, _ = outcome(adding("a"), fatal, adding("c"))
    assert (answers, stored) == ([sqlite3.IntegrityError] * 2 + ["c"], ["c"])
