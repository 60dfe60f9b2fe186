-- Derived from the decisions on the outbreak.
ALTER TABLE outbreaks ADD COLUMN state TEXT NOT NULL DEFAULT 'new';
ALTER TABLE outbreaks ADD COLUMN owner TEXT;
ALTER TABLE outbreaks ADD COLUMN reopened INTEGER NOT NULL DEFAULT 0;

CREATE TABLE briefings (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    created TEXT NOT NULL,
    -- NULL for a morning's draft that the desk made by itself.
    author TEXT,
    title TEXT NOT NULL,
    since TEXT NOT NULL,
    until TEXT NOT NULL,
    -- Rises with each change, so that an edit made on an older page is noticed.
    revision INTEGER NOT NULL DEFAULT 0,
    issued TEXT,
    issued_by TEXT,
    content TEXT NOT NULL
);

CREATE TABLE issued_files (
    briefing INTEGER NOT NULL REFERENCES briefings,
    format TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (briefing, format)
);

CREATE TRIGGER issued_briefings_never_change BEFORE UPDATE ON briefings WHEN old.issued NOT NULL
BEGIN SELECT RAISE(ABORT, 'an issued briefing never changes'); END;
CREATE TRIGGER issued_briefings_never_go BEFORE DELETE ON briefings WHEN old.issued NOT NULL
BEGIN SELECT RAISE(ABORT, 'an issued briefing never changes'); END;

-- The days on which the desk has made its morning draft, whatever became of it.
CREATE TABLE drafted_days (day TEXT PRIMARY KEY) WITHOUT ROWID;
