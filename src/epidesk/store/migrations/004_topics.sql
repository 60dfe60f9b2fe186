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

-- `changes` rises whenever a report or its events change. `scored` names the state of the desk
-- that the table `relevance` was filled for.
CREATE TABLE inbox_state (changes INTEGER NOT NULL, scored TEXT);
INSERT INTO inbox_state VALUES (0, NULL);
CREATE TRIGGER count_changed_report AFTER UPDATE OF revision, copy_of, read_with ON documents
WHEN new.read_with IS NOT NULL
    AND (old.revision, old.copy_of, old.read_with) IS NOT (new.revision, new.copy_of, new.read_with)
BEGIN UPDATE inbox_state SET changes = changes + 1; END;
CREATE TRIGGER count_changed_event AFTER UPDATE OF state, event ON events
WHEN (old.state, old.event) IS NOT (new.state, new.event)
BEGIN UPDATE inbox_state SET changes = changes + 1; END;
