-- At most one trained model. `format` numbers the layout of its arrays.
CREATE TABLE models (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    format INTEGER NOT NULL,
    summary TEXT NOT NULL, -- A ModelSummary, as JSON.
    learned_from TEXT NOT NULL, -- A JSON list: the revisions of the tables that it was trained on.
    arrays BLOB NOT NULL -- An uncompressed NumPy .npz archive, with no pickles.
);
