CREATE TABLE library_sources (
    -- Never reused, so that the list of ids tells whether the library has changed.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    kind TEXT NOT NULL,
    date TEXT NOT NULL,
    language TEXT NOT NULL
);
CREATE TABLE library_chapters (
    source_id INTEGER NOT NULL REFERENCES library_sources ON DELETE CASCADE,
    position INTEGER NOT NULL,
    id TEXT NOT NULL,
    title TEXT NOT NULL,
    source TEXT NOT NULL,
    citation TEXT NOT NULL,
    -- Norms and path hold one item per line.
    norms TEXT NOT NULL,
    path TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (source_id, position)
);
-- A cache: a row that is missing, damaged or of another version is built again from the chapters.
CREATE TABLE library_indexes (
    source_id INTEGER PRIMARY KEY REFERENCES library_sources ON DELETE CASCADE,
    version TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    postings BLOB NOT NULL
);
