-- Ids are never reused, so a record that outlives its institution cannot attach itself to another.
CREATE TABLE institutions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    quarters INTEGER NOT NULL DEFAULT 0,
    note TEXT NOT NULL DEFAULT '',
    conventions TEXT NOT NULL DEFAULT '{}' -- Conventions, as JSON.
);

-- The latest import, which is only ever replaced whole. The largest column is last, so the others are quick to read.
CREATE TABLE editions (
    institution_id INTEGER PRIMARY KEY REFERENCES institutions ON DELETE CASCADE,
    edition TEXT NOT NULL, -- An Edition, as JSON.
    codes TEXT NOT NULL, -- A JSON list, in the order of the file.
    course_rows TEXT NOT NULL -- A JSON list of CourseRow.
);

-- The user's work is apart from the edition, so that the next one loses none of it.
CREATE TABLE course_edits (
    institution_id INTEGER NOT NULL REFERENCES institutions ON DELETE CASCADE,
    code TEXT NOT NULL,
    course_row TEXT NOT NULL, -- A CourseRow as JSON, or null for a deleted course.
    base_row TEXT NOT NULL, -- The imported CourseRow that was edited, or null for an added course.
    PRIMARY KEY (institution_id, code)
);

CREATE TABLE confirmed_readings (
    institution_id INTEGER NOT NULL REFERENCES institutions ON DELETE CASCADE,
    code TEXT NOT NULL,
    sentence TEXT NOT NULL,
    PRIMARY KEY (institution_id, code)
);

-- What the tables above come to once they are read, kept so that loading and searching are quick.
CREATE TABLE courses (
    id INTEGER PRIMARY KEY,
    institution_id INTEGER NOT NULL REFERENCES institutions ON DELETE CASCADE,
    code TEXT NOT NULL,
    search_code TEXT NOT NULL, -- In lower case, without spaces and hyphens.
    title TEXT NOT NULL,
    description TEXT NOT NULL,
    course TEXT NOT NULL, -- The whole Course, as JSON.
    UNIQUE (institution_id, code)
);
CREATE INDEX courses_by_search_code ON courses (search_code, institution_id);

-- C, C++ and C# are different words.
CREATE VIRTUAL TABLE courses_fts USING fts5(
    code, title, description, content=courses, content_rowid=id, tokenize="unicode61 remove_diacritics 2 tokenchars '+#'"
);
CREATE TRIGGER courses_inserted AFTER INSERT ON courses BEGIN
    INSERT INTO courses_fts (rowid, code, title, description) VALUES (new.id, new.code, new.title, new.description);
END;
CREATE TRIGGER courses_deleted AFTER DELETE ON courses BEGIN
    INSERT INTO courses_fts (courses_fts, rowid, code, title, description)
    VALUES ('delete', old.id, old.code, old.title, old.description);
END;
CREATE TRIGGER courses_updated AFTER UPDATE ON courses
WHEN (old.code, old.title, old.description) != (new.code, new.title, new.description) BEGIN
    INSERT INTO courses_fts (courses_fts, rowid, code, title, description)
    VALUES ('delete', old.id, old.code, old.title, old.description);
    INSERT INTO courses_fts (rowid, code, title, description) VALUES (new.id, new.code, new.title, new.description);
END;
