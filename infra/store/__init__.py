"""The event log on SQLite and PostgreSQL, its stored form, and the tables beside it."""
