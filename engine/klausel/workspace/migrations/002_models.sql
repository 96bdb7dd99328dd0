CREATE TABLE models (
    key TEXT PRIMARY KEY,
    definition TEXT NOT NULL
);
