CREATE TABLE switched_off_checks (
    kind TEXT PRIMARY KEY
);
CREATE TABLE own_checks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    model TEXT NOT NULL,
    key TEXT NOT NULL,
    label_en TEXT NOT NULL,
    label_de TEXT NOT NULL,
    value_kind TEXT NOT NULL,
    relation TEXT NOT NULL,
    wanted TEXT NOT NULL
);
