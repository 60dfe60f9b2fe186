-- A document's row repeats what lists need from its current version.
CREATE TABLE documents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,
    address TEXT,
    collection TEXT NOT NULL,
    version INTEGER NOT NULL,
    title TEXT NOT NULL,
    published TEXT,
    url TEXT,
    source TEXT,
    added TEXT NOT NULL,
    -- Rises with each new version or withdrawal, so derived data can catch up.
    revision INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    -- Which extractor read the current version; NULL where events are not looked for.
    read_with TEXT,
    copy_of INTEGER REFERENCES documents
);
CREATE INDEX documents_by_id ON documents (id);
CREATE INDEX documents_by_address ON documents (address) WHERE address IS NOT NULL;
CREATE INDEX documents_by_revision ON documents (revision);
CREATE INDEX documents_by_collection ON documents (collection, withdrawn, published);
CREATE INDEX documents_by_date ON documents (published);
CREATE INDEX documents_by_day_added ON documents (added);
CREATE INDEX documents_by_source ON documents (source) WHERE read_with IS NOT NULL;
CREATE INDEX documents_by_original ON documents (copy_of) WHERE copy_of IS NOT NULL;

CREATE TABLE versions (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL REFERENCES documents DEFERRABLE INITIALLY DEFERRED,
    stored TEXT NOT NULL,
    digest TEXT NOT NULL,
    title TEXT NOT NULL,
    published TEXT,
    url TEXT,
    metadata TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX versions_by_document ON versions (document);
CREATE INDEX versions_by_digest ON versions (digest);
CREATE TRIGGER versions_never_change BEFORE UPDATE ON versions
BEGIN SELECT RAISE(ABORT, 'versions never change'); END;

-- The names that a paper goes by in any database: its PMID, DOI, and title with year.
CREATE TABLE paper_names (
    name TEXT NOT NULL,
    document INTEGER NOT NULL REFERENCES documents,
    PRIMARY KEY (name, document)
) WITHOUT ROWID;
CREATE INDEX paper_names_by_document ON paper_names (document);

-- Near-copies share some of these hashes.
CREATE TABLE sketches (
    hash INTEGER NOT NULL,
    document INTEGER NOT NULL REFERENCES documents,
    PRIMARY KEY (hash, document)
) WITHOUT ROWID;
CREATE INDEX sketches_by_document ON sketches (document);

CREATE VIEW current_texts AS
SELECT documents.key, versions.title, versions.text
FROM documents JOIN versions ON versions.key = documents.version
WHERE NOT documents.withdrawn;

CREATE VIRTUAL TABLE search_index USING fts5 (
    title, text,
    content = current_texts, content_rowid = key,
    tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TRIGGER index_new_document AFTER INSERT ON documents BEGIN
    INSERT INTO search_index (rowid, title, text)
    SELECT new.key, title, text FROM versions WHERE key = new.version;
END;
CREATE TRIGGER index_changed_document AFTER UPDATE OF version, withdrawn ON documents BEGIN
    INSERT INTO search_index (search_index, rowid, title, text)
    SELECT 'delete', old.key, title, text FROM versions WHERE key = old.version AND NOT old.withdrawn;
    INSERT INTO search_index (rowid, title, text)
    SELECT new.key, title, text FROM versions WHERE key = new.version AND NOT new.withdrawn;
END;

CREATE TABLE decisions (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    made TEXT NOT NULL,
    actor TEXT NOT NULL,
    kind TEXT NOT NULL,
    -- What it is about, such as 'event:12'.
    subject TEXT NOT NULL,
    document INTEGER REFERENCES documents,
    version INTEGER REFERENCES versions,
    quote TEXT,
    details TEXT NOT NULL,
    undoes INTEGER UNIQUE REFERENCES decisions
);
CREATE INDEX decisions_by_subject ON decisions (subject);
CREATE INDEX decisions_by_document ON decisions (document) WHERE document IS NOT NULL;
CREATE INDEX decisions_by_kind ON decisions (kind);
CREATE TRIGGER decisions_never_change BEFORE UPDATE ON decisions
BEGIN SELECT RAISE(ABORT, 'the decision log is append-only'); END;
CREATE TRIGGER decisions_never_go BEFORE DELETE ON decisions
BEGIN SELECT RAISE(ABORT, 'the decision log is append-only'); END;

CREATE VIEW standing_decisions AS
SELECT * FROM decisions
WHERE undoes IS NULL AND NOT EXISTS (SELECT 1 FROM decisions undo WHERE undo.undoes = decisions.key);

-- Rows are never deleted, so that an event's key lasts. All but `reading` is derived from it
-- and from the decisions on the event.
CREATE TABLE events (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL REFERENCES documents,
    position INTEGER NOT NULL,
    -- The extractor's last reading, as JSON, and whether the latest analysis still found it.
    reading TEXT,
    found INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'gone' CHECK (state IN ('shown', 'folded', 'removed', 'gone')),
    review TEXT NOT NULL DEFAULT 'unchecked',
    published TEXT,
    disease TEXT,
    subtype TEXT,
    host TEXT,
    country TEXT,
    region TEXT,
    place TEXT,
    cases INTEGER,
    cases_kind TEXT,
    confirmed INTEGER,
    deaths INTEGER,
    date TEXT,
    event TEXT NOT NULL DEFAULT '{}',
    checks TEXT NOT NULL DEFAULT '{}',
    outbreak INTEGER
);
CREATE INDEX events_by_document ON events (document, state);
CREATE INDEX events_by_date ON events (state, published);
CREATE INDEX events_by_disease ON events (state, disease, country);
CREATE INDEX events_by_country ON events (state, country);
CREATE INDEX events_by_outbreak ON events (outbreak) WHERE outbreak IS NOT NULL;

-- The diseases and countries whose events have changed since they were threaded into outbreaks.
-- An unknown disease or country is ''.
CREATE TABLE stale_threads (
    disease TEXT NOT NULL,
    country TEXT NOT NULL,
    PRIMARY KEY (disease, country)
) WITHOUT ROWID;
CREATE TRIGGER mark_stale_threads AFTER UPDATE OF state, event, published ON events
WHEN 'shown' IN (old.state, new.state)
    AND (old.state, old.event, old.published) IS NOT (new.state, new.event, new.published)
BEGIN
    INSERT OR IGNORE INTO stale_threads
    SELECT coalesce(old.disease, ''), coalesce(old.country, '') WHERE old.state = 'shown'
    UNION SELECT coalesce(new.disease, ''), coalesce(new.country, '') WHERE new.state = 'shown';
END;

-- The inbox's score for each report.
CREATE TABLE relevance (
    document INTEGER PRIMARY KEY REFERENCES documents,
    score REAL NOT NULL
);

-- Models that the desk has learnt, as JSON. All can be rebuilt from the decisions.
CREATE TABLE models (
    name TEXT PRIMARY KEY,
    trained TEXT NOT NULL,
    weights TEXT NOT NULL
);

CREATE TABLE sources (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    collection TEXT NOT NULL,
    settings TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT '{}',
    last_success TEXT,
    last_error TEXT
);
INSERT INTO sources (name, kind, collection, settings)
VALUES ('WHO Disease Outbreak News', 'who', 'news', '{}');

CREATE TABLE jobs (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    started TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('waiting', 'running', 'done', 'failed')),
    stage TEXT,
    done INTEGER NOT NULL DEFAULT 0,
    total INTEGER,
    summary TEXT,
    problems TEXT NOT NULL DEFAULT '[]'
);
