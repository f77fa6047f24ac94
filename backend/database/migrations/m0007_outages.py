"""Outages, which games are refunded for, and each node's heartbeat."""

from piccolo.apps.migrations.auto.migration_manager import MigrationManager

from backend.database.scripts import migration

ID = "0007"

_SCHEMA = """
CREATE TABLE outage (
    id TEXT PRIMARY KEY,
    node TEXT,
    down DOUBLE PRECISION NOT NULL,
    up DOUBLE PRECISION NOT NULL,
    grace DOUBLE PRECISION NOT NULL
);
CREATE INDEX outage_up ON outage (up);

ALTER TABLE node ADD COLUMN beat_at DOUBLE PRECISION;
ALTER TABLE node ADD COLUMN clock_lead DOUBLE PRECISION NOT NULL DEFAULT 0
"""


async def forwards() -> MigrationManager:
    return migration(ID, _SCHEMA)
