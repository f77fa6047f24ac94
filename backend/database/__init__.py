"""The database: its engines and its migrations. Each feature declares its own tables."""
