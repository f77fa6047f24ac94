"""The database: its engine and its migrations. Each feature declares its own tables."""

import os

# Piccolo finds its engine only through the environment.
os.environ["PICCOLO_CONF"] = "backend.database.conf"
