-- How many transactions have changed each table, so that caches and other windows can tell what is stale.
CREATE TABLE revisions (
    name TEXT PRIMARY KEY,
    number INTEGER NOT NULL
);
