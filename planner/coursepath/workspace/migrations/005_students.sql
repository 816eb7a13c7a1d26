-- An institution as students' work names it. It follows a catalog that is renamed and outlives one that is removed,
-- and a transcript may name a school whose catalog was never imported.
CREATE TABLE schools (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    institution_id INTEGER UNIQUE REFERENCES institutions ON DELETE SET NULL,
    name TEXT NOT NULL -- Used while there is no institution.
);

CREATE TABLE students (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE
);

-- The lines of a transcript. A retake is a second line.
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    school_id INTEGER NOT NULL REFERENCES schools,
    code TEXT NOT NULL,
    grade TEXT NOT NULL,
    term TEXT, -- As 'Fall 2027'.
    credits REAL -- NULL takes the catalog's.
);
CREATE INDEX attempts_of_student ON attempts (student_id);

CREATE TABLE programs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    school_id INTEGER NOT NULL REFERENCES schools,
    program TEXT NOT NULL -- A Program, as JSON.
);

CREATE TABLE plans (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    name TEXT NOT NULL COLLATE NOCASE,
    -- A Request and a Plan, as JSON, with ids of schools for the names of institutions. The request holds its own
    -- copy of each program, with the student's ticks. Its record holds only what this plan supposes, as a what-if.
    request TEXT NOT NULL,
    plan TEXT NOT NULL,
    origin TEXT NOT NULL CHECK (origin IN ('optimal', 'feasible', 'arranged')),
    basis TEXT NOT NULL, -- A digest of all that the solver was given, so that a claim never outlives its grounds.
    UNIQUE (student_id, name)
);
