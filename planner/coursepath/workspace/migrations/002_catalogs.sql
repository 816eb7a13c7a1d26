-- Ids are never reused, so a record that outlives its institution cannot attach itself to another.
CREATE TABLE institutions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    quarters INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE courses (
    id INTEGER PRIMARY KEY,
    institution_id INTEGER NOT NULL REFERENCES institutions ON DELETE CASCADE,
    code TEXT NOT NULL,
    title TEXT NOT NULL,
    description TEXT NOT NULL,
    course TEXT NOT NULL, -- The whole Course, as JSON.
    UNIQUE (institution_id, code)
);

CREATE VIRTUAL TABLE courses_fts USING fts5(code, title, description, content=courses, content_rowid=id);
CREATE TRIGGER courses_inserted AFTER INSERT ON courses BEGIN
    INSERT INTO courses_fts (rowid, code, title, description) VALUES (new.id, new.code, new.title, new.description);
END;
CREATE TRIGGER courses_deleted AFTER DELETE ON courses BEGIN
    INSERT INTO courses_fts (courses_fts, rowid, code, title, description)
    VALUES ('delete', old.id, old.code, old.title, old.description);
END;
CREATE TRIGGER courses_updated AFTER UPDATE ON courses BEGIN
    INSERT INTO courses_fts (courses_fts, rowid, code, title, description)
    VALUES ('delete', old.id, old.code, old.title, old.description);
    INSERT INTO courses_fts (rowid, code, title, description) VALUES (new.id, new.code, new.title, new.description);
END;
