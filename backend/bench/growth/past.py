"""A SQLite site with a long past, written in bulk."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec

from backend.bench.load.games import MOVES, TERMS
from backend.cluster.node import Write
from backend.codes import digest
from backend.database.current import DB
from backend.rooms import play, seating
from backend.wire.accounts import Me
from backend.wire.rooms import Action, Move, Settings
from engine.rules import Side

# They play one game in 50, of which this many are unfinished at any size.
REGULAR = "regular"
REGULARS_UNFINISHED = 10
_GAMES_FOR_A_PERSON = 10
_PLIES = 30
_TABLES = "'person', 'rating', 'room', 'listing', 'game', 'part'"

# Of each 100 rooms one waits, one is in play, and the others have a finished game. Ids are
# scattered, as real ones are.
_FILL = """
CREATE TEMP TABLE numbers AS
    WITH RECURSIVE up(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up LIMIT :games) SELECT n FROM up;
CREATE TEMP TABLE people (n INTEGER PRIMARY KEY, id TEXT);
INSERT INTO people SELECT n, iif(n, lower(hex(randomblob(8))), :regular)
    FROM numbers WHERE n < :people;
CREATE TEMP TABLE games AS
    SELECT lower(hex(randomblob(8))) AS id, numbers.n, x.id AS x, o.id AS o,
        :now - :games + numbers.n AS at,
        CASE numbers.n % 100 WHEN 0 THEN 'waiting' WHEN 1 THEN 'playing' ELSE 'finished' END
            AS status
    FROM numbers
    JOIN people x ON x.n = iif(
        numbers.n % 100 = 2 OR numbers.n % 100 = 1 AND numbers.n < 100 * :unfinished,
        0, 1 + numbers.n * 7 % (:people - 1))
    JOIN people o ON o.n = iif(numbers.n % 100 = 3, 0, 1 + (numbers.n * 7 + 1) % (:people - 1));

INSERT INTO person (id, name, name_key, password_hash, moderator, banned, joined_at, seen_at)
    SELECT id, id, id, '', FALSE, FALSE, :now, :now FROM people WHERE n;
INSERT INTO search_key (later, words, person) SELECT FALSE, id, id FROM people;
INSERT INTO puzzle (id, author, title, at, body, rating, themes, score, solves)
    SELECT people.id, people.id, title, at - n, body, 800 + n * 7919 % 1500, themes,
        iif(n % 3, 0, n % 20), iif(n % 3, 0, n % 50)
    FROM people CROSS JOIN (SELECT * FROM puzzle LIMIT 1);
INSERT INTO puzzle_listing (puzzle, theme, at, rating, score, solves)
    SELECT id, theme, at, rating, score, solves FROM puzzle JOIN people USING (id)
    CROSS JOIN (SELECT DISTINCT theme FROM puzzle_listing);
INSERT INTO rating (person, pace, points, games)
    SELECT id, 'live', 1000 + n * 7919 % 1000, 20 FROM people;
INSERT INTO room (id, seq, code, status, host, opponent, to_move, listed, deadline, changed_at,
        record)
    SELECT id, 0, id, status, x, iif(status = 'waiting', NULL, o), iif(status = 'playing', x, NULL),
        TRUE, iif(status = 'finished', NULL, :now + 3600 + n), at,
        replace(replace(replace(
            CASE status WHEN 'waiting' THEN :waiting WHEN 'playing' THEN :playing
                ELSE :finished END,
            '<room>', id), '<x>', x), '<o>', o)
    FROM games ORDER BY n;
INSERT INTO listing (room, host, opponent, since, live, free, terms, open_until, played_until,
        merit)
    SELECT id, x, iif(status = 'playing', o, NULL), at, TRUE, TRUE,
        iif(status = 'waiting', '', NULL), iif(status = 'waiting', :now + 60, NULL),
        iif(status = 'playing', :now + 60, NULL), iif(status = 'playing', 3000, NULL)
    FROM games WHERE status != 'finished' ORDER BY n;
INSERT INTO game (id, size, rated, clock, moves, result, reason, ended_at, fingerprint, explored)
    SELECT id, 15, TRUE, 'null', :moves, 'o', 'resigned', at, NULL, TRUE
    FROM games WHERE status = 'finished' ORDER BY n;
INSERT INTO part SELECT id, side, iif(side = 'x', x, o), 'live', 1500, 0, at
    FROM games CROSS JOIN (SELECT 'x' AS side UNION SELECT 'o') WHERE status = 'finished'
"""


async def add_regular(write: Write) -> None:
    """Their token is their name."""
    await DB.run(
        "INSERT INTO person (id, name, name_key, password_hash, moderator, banned, joined_at)"
        " VALUES (?, ?, ?, '', FALSE, FALSE, ?)",
        *[REGULAR] * 3,
        write.now,
    )
    add_token = "INSERT INTO sign_in (token_hash, person, at) VALUES (?, ?, ?)"
    await DB.run(add_token, digest(REGULAR), REGULAR, write.now)


def fill(file: Path, games: int, now: float) -> None:
    """`file` has the regular. If it has a puzzle too, each person gets a copy of it."""
    values = _records(now) | {
        "games": games,
        "people": games // _GAMES_FOR_A_PERSON,
        "regular": REGULAR,
        "unfinished": REGULARS_UNFINISHED,
        "moves": " ".join(MOVES[:_PLIES]),
        "now": now,
    }
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        for pragma in ("journal_mode = OFF", "synchronous = OFF", "cache_size = -262144"):
            database.execute(f"PRAGMA {pragma}")
        indexes = database.execute(
            "SELECT name, sql FROM sqlite_master"
            f" WHERE type = 'index' AND sql IS NOT NULL AND tbl_name IN ({_TABLES})"
        ).fetchall()
        database.execute("BEGIN")
        # An index is made sooner than it is kept up.
        for name, _ in indexes:
            database.execute(f"DROP INDEX {name}")
        for statement in _FILL.split(";"):
            database.execute(statement, values)
        for _, statement in indexes:
            database.execute(statement)
        database.execute("COMMIT")


def _records(now: float) -> dict[str, object]:
    x, o = (Me(f"<{side}>", f"<{side}>", guest=False, moderator=False) for side in "xo")
    terms = Settings(clock=TERMS.clock, side="x", listed=True)
    waiting = seating.opened("<room>", "<room>", terms, x, None, now)
    playing = seating.join(waiting, o, "<room>", Side.X, now)
    for ply, point in enumerate(MOVES[:_PLIES]):
        playing = play.move(playing, playing.to_move, Move(ply, point), now)
    finished = play.act(playing, x.id, Action.RESIGN, "", now)
    records = {"waiting": waiting, "playing": playing, "finished": finished}
    return {status: msgspec.json.encode(record).decode() for status, record in records.items()}
