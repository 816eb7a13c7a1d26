"""The SQLite file that holds all of a user's work, and one small store for each kind of record."""
