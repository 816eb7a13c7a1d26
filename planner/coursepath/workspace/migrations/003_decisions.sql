-- Courses are named by code, not by row, so that a decision survives a new edition of its catalog.
CREATE TABLE link_decisions (
    institution_id INTEGER NOT NULL REFERENCES institutions ON DELETE CASCADE,
    code TEXT NOT NULL,
    prerequisite_institution_id INTEGER NOT NULL REFERENCES institutions ON DELETE CASCADE,
    prerequisite_code TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    PRIMARY KEY (institution_id, code, prerequisite_institution_id, prerequisite_code)
);

CREATE TABLE equivalences (
    outside_id INTEGER NOT NULL REFERENCES institutions ON DELETE CASCADE,
    outside_codes TEXT NOT NULL, -- A sorted JSON list.
    home_id INTEGER NOT NULL REFERENCES institutions ON DELETE CASCADE,
    home_code TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    PRIMARY KEY (outside_id, outside_codes, home_id, home_code)
);
