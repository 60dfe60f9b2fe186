-- What never changes about a topic. Its name, terms and collections are in the decision log.
CREATE TABLE topics (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    unit TEXT NOT NULL CHECK (unit IN ('documents', 'sentences')),
    -- NULL for the team's.
    owner TEXT,
    -- The team's topic that a personal one learns from.
    parent INTEGER REFERENCES topics
);
-- The inbox.
INSERT INTO topics (key, unit) VALUES (1, 'documents');
CREATE INDEX decisions_by_subject_and_kind ON decisions (subject, kind);

-- Tells whether a version is prepared without reading its row.
CREATE INDEX versions_by_key ON versions (key, digest);

-- Where each sentence stands. Filled only for collections that a topic ranks by sentence.
CREATE TABLE sentences (
    document INTEGER NOT NULL REFERENCES documents,
    number INTEGER NOT NULL,
    -- The same for every repeat of the sentence.
    item TEXT NOT NULL,
    part TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    PRIMARY KEY (document, number)
) WITHOUT ROWID;
CREATE INDEX sentences_by_item ON sentences (item);
CREATE TABLE split_documents (
    document INTEGER PRIMARY KEY REFERENCES documents,
    version INTEGER NOT NULL
);

-- The state of the inbox's verdicts, terms and incident sheet that `relevance` was filled for.
CREATE TABLE inbox_state (scored TEXT);
INSERT INTO inbox_state VALUES (NULL);

-- Reports that have changed since then. Where an event changed, the reports on what was its
-- disease and country may have become new, or ceased to grow.
CREATE TABLE report_changes (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL,
    disease TEXT,
    country TEXT
);
CREATE TRIGGER note_changed_report AFTER UPDATE OF revision, copy_of, read_with ON documents
WHEN new.read_with IS NOT NULL
    AND (old.revision, old.copy_of, old.read_with) IS NOT (new.revision, new.copy_of, new.read_with)
BEGIN INSERT INTO report_changes (document) VALUES (new.key); END;
CREATE TRIGGER note_changed_event AFTER UPDATE OF state, event ON events
WHEN (old.state, old.event) IS NOT (new.state, new.event)
BEGIN
    INSERT INTO report_changes (document, disease, country)
    VALUES (new.document, old.disease, old.country);
END;
