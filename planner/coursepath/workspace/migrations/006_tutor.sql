CREATE TABLE learners (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- Never reused: another window may still show a deleted learner.
    uid TEXT NOT NULL UNIQUE, -- The same on every computer, so that merging a log twice adds nothing.
    name TEXT NOT NULL,
    started TEXT NOT NULL, -- RFC 3339.
    policy TEXT, -- JSON; NULL until the pre-test ends.
    local INTEGER NOT NULL -- 0 for a learner merged from another computer's log.
);

-- One row for each problem that a learner was given.
CREATE TABLE answers (
    learner_id INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    position INTEGER NOT NULL,
    stage TEXT NOT NULL,
    skill TEXT NOT NULL,
    template TEXT NOT NULL,
    version INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    context TEXT NOT NULL,
    format TEXT NOT NULL,
    guess REAL NOT NULL,
    probes TEXT NOT NULL, -- A JSON list of the misconceptions that the problem could show.
    lesson TEXT NOT NULL,
    lesson_seconds REAL NOT NULL,
    hints INTEGER NOT NULL,
    tries TEXT NOT NULL, -- A JSON list, each with its time, hints, response and verdict.
    PRIMARY KEY (learner_id, position)
);

-- The problem exactly as it was shown, with its key and feedback, so that no later template can change it.
CREATE TABLE shown_problems (
    learner_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    problem TEXT NOT NULL, -- JSON.
    PRIMARY KEY (learner_id, position),
    FOREIGN KEY (learner_id, position) REFERENCES answers ON DELETE CASCADE
);
