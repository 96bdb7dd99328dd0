CREATE TABLE decisions (
    -- Never reused, so that the list of ids tells whether a contract's decisions have changed.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sha256 TEXT NOT NULL,
    kind TEXT NOT NULL,
    -- JSON. The offsets in the correction are ignored: each of its places is found by an anchor.
    correction TEXT NOT NULL,
    anchors TEXT NOT NULL,
    -- 1 where an edit of the file has removed its place.
    lost INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX decisions_by_file ON decisions (sha256);
CREATE TABLE versions (
    sha256 TEXT PRIMARY KEY,
    earlier TEXT NOT NULL
);
