CREATE TABLE templates (
    name TEXT PRIMARY KEY,
    document TEXT NOT NULL
);
CREATE TABLE template_models (
    template TEXT PRIMARY KEY,
    model TEXT NOT NULL
);
CREATE TABLE template_links (
    template TEXT NOT NULL,
    blank TEXT NOT NULL,
    attribute TEXT NOT NULL,
    PRIMARY KEY (template, blank)
);
