-- The version of each document that is in the counts and postings. Copies and withdrawn ones are not.
CREATE TABLE counted_documents (
    document INTEGER PRIMARY KEY REFERENCES documents,
    version INTEGER NOT NULL
);
-- Documents for which that may no longer be the right one.
CREATE TABLE term_backlog (document INTEGER PRIMARY KEY);
INSERT INTO term_backlog SELECT key FROM documents;
CREATE TRIGGER queue_new_document_for_terms AFTER INSERT ON documents
BEGIN INSERT OR IGNORE INTO term_backlog VALUES (new.key); END;
CREATE TRIGGER queue_changed_document_for_terms AFTER UPDATE OF version, withdrawn, copy_of ON documents
WHEN (old.version, old.withdrawn, old.copy_of) IS NOT (new.version, new.withdrawn, new.copy_of)
BEGIN INSERT OR IGNORE INTO term_backlog VALUES (new.key); END;

-- A desk's counts are the sum of its segments. What was taken back stands there with a minus.
CREATE TABLE count_segments (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The version of the counting rules.
    rules INTEGER NOT NULL,
    rows INTEGER NOT NULL
);
-- A segment's rows, packed, in shares by the hash of the term.
CREATE TABLE count_shares (
    segment INTEGER NOT NULL REFERENCES count_segments ON DELETE CASCADE,
    share INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    packed BLOB NOT NULL
);
CREATE UNIQUE INDEX count_shares_by_segment ON count_shares (segment, share);
-- Each acronym that a term was ever given, which tells what other shares hold its uses.
CREATE TABLE term_acronyms (
    key TEXT NOT NULL,
    acronym TEXT NOT NULL,
    PRIMARY KEY (key, acronym)
) WITHOUT ROWID;

-- The terms that have postings: those on anyone's list or acknowledged by anyone.
CREATE TABLE terms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    form TEXT NOT NULL,
    -- 0 until the documents that were there before it have been searched for it.
    indexed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE term_postings (
    term INTEGER NOT NULL REFERENCES terms ON DELETE CASCADE,
    document INTEGER NOT NULL,
    in_title INTEGER NOT NULL,
    PRIMARY KEY (term, document)
) WITHOUT ROWID;
CREATE INDEX term_postings_by_document ON term_postings (document, term);

-- The team's list has the owner ''. Whoever has private decisions gets a list that learns from them.
CREATE TABLE term_rankings (
    owner TEXT PRIMARY KEY,
    made TEXT NOT NULL,
    -- A digest of all that it was made from.
    inputs TEXT NOT NULL,
    as_of INTEGER,
    documents INTEGER NOT NULL,
    basis TEXT NOT NULL
);
CREATE TABLE ranked_terms (
    owner TEXT NOT NULL REFERENCES term_rankings ON DELETE CASCADE,
    key TEXT NOT NULL,
    form TEXT NOT NULL,
    -- NULL for a name that is listed only because it has just appeared.
    rank INTEGER,
    newcomer INTEGER NOT NULL,
    supplementary INTEGER NOT NULL,
    first_use TEXT NOT NULL,
    details TEXT NOT NULL,
    UNIQUE (owner, key)
);
CREATE INDEX ranked_terms_in_brief
ON ranked_terms (owner, key, form, rank, newcomer, supplementary, first_use);

CREATE TABLE term_backtests (
    as_of INTEGER PRIMARY KEY,
    made TEXT NOT NULL,
    inputs TEXT NOT NULL,
    result TEXT NOT NULL
);

CREATE TABLE vocabularies (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    added TEXT NOT NULL,
    digest TEXT NOT NULL,
    headings INTEGER NOT NULL,
    supplementary INTEGER NOT NULL,
    -- The last year in which it took in a heading.
    newest INTEGER,
    -- It is written and deleted in short steps, and counts only while whole.
    whole INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE vocabulary_entries (
    key INTEGER PRIMARY KEY,
    vocabulary INTEGER NOT NULL REFERENCES vocabularies,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    synonyms TEXT NOT NULL,
    introduced INTEGER,
    tree_numbers TEXT NOT NULL,
    supplementary INTEGER NOT NULL
);
CREATE INDEX vocabulary_entries_by_vocabulary ON vocabulary_entries (vocabulary, supplementary, name);
CREATE TABLE vocabulary_names (
    entry INTEGER NOT NULL REFERENCES vocabulary_entries ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- For completion: in lower case, without accents and punctuation.
    folded TEXT NOT NULL,
    -- The same for all spellings and word orders of the name, and for a few other names.
    signature INTEGER NOT NULL,
    PRIMARY KEY (entry, name)
) WITHOUT ROWID;
CREATE INDEX vocabulary_names_by_prefix ON vocabulary_names (folded);
CREATE INDEX vocabulary_names_by_signature ON vocabulary_names (signature);
