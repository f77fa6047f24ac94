"""Run in the order of their `ID`s. Their SQL suits both SQLite and PostgreSQL."""
