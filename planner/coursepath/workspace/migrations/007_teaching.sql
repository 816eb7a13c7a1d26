-- What the teacher has chosen; no row means the default. The searches keep no state: they read the finished learners.
CREATE TABLE teaching_settings (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    settings TEXT NOT NULL -- JSON.
);
