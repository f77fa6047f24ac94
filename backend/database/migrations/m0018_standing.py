"""Established ratings, and refunds.

A rating with 30 games was not provisional, and stays so. The others keep the opponents that they
have met, who count if they have met five people themselves.
"""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0018"

_SCHEMA = """
ALTER TABLE rating ADD COLUMN established BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE rating ADD COLUMN day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rating ADD COLUMN day_start INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rating ADD COLUMN refunded_until DOUBLE PRECISION NOT NULL DEFAULT 0;
UPDATE rating SET established = TRUE WHERE games >= 30;
DROP INDEX rating_points;
CREATE INDEX rating_rank ON rating (pace, established, points, games);

ALTER TABLE notice ADD COLUMN refund INTEGER;

CREATE TABLE opponent (
    person TEXT NOT NULL REFERENCES person (id),
    pace TEXT NOT NULL,
    other TEXT NOT NULL REFERENCES person (id),
    met_at DOUBLE PRECISION NOT NULL,
    counted_at DOUBLE PRECISION,
    PRIMARY KEY (person, pace, other)
);
CREATE INDEX opponent_other ON opponent (other);

INSERT INTO opponent (person, pace, other, met_at)
    SELECT own.person, own.pace, other.person, min(own.ended_at)
    FROM rating
    JOIN part own ON own.person = rating.person AND own.pace = rating.pace
    JOIN part other ON other.game = own.game AND other.side != own.side
    JOIN game ON game.id = own.game
    WHERE NOT established AND own.rating_change IS NOT NULL
        AND length(moves) - length(replace(moves, ' ', '')) >= 8
    GROUP BY own.person, own.pace, other.person;
UPDATE opponent SET counted_at = met_at
    WHERE other IN (SELECT person FROM rating WHERE established)
    OR other IN (SELECT person FROM opponent GROUP BY person HAVING count(DISTINCT other) >= 5)
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
