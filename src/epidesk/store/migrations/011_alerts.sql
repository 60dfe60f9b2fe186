CREATE TABLE alert_rules (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    settings TEXT NOT NULL,
    -- NULL for the team's.
    owner TEXT,
    paused INTEGER NOT NULL DEFAULT 0,
    -- Rises with each edit, so that an edit made on an older page is noticed.
    revision INTEGER NOT NULL DEFAULT 0,
    -- The last version of a document when the rule was switched on, and the last that it has seen.
    start INTEGER NOT NULL DEFAULT 0,
    cursor INTEGER NOT NULL DEFAULT 0,
    -- What a rule on terms knows of the last list.
    memory TEXT NOT NULL DEFAULT '{}',
    last_error TEXT
);
INSERT INTO alert_rules (kind, name, settings) VALUES
    ('new-disease', 'A disease new to a country', '{}'),
    ('jump', 'A jump in a count', '{}'),
    ('unusual', 'An unusual number of reports', '{}'),
    ('term', 'A newly emerging term', '{}');
UPDATE alert_rules SET (start, cursor) = (
    SELECT coalesce(max(key), 0), coalesce(max(key), 0) FROM versions
);

-- An alert outlives its rule.
CREATE TABLE alerts (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    raised TEXT NOT NULL,
    rule INTEGER NOT NULL,
    rule_name TEXT NOT NULL,
    kind TEXT NOT NULL,
    owner TEXT,
    -- What it is about. A rule speaks of each subject once.
    subject TEXT NOT NULL,
    title TEXT NOT NULL,
    reason TEXT NOT NULL,
    path TEXT NOT NULL,
    evidence TEXT NOT NULL,
    UNIQUE (rule, subject)
);
CREATE INDEX alerts_by_owner ON alerts (owner);

CREATE TABLE alerts_read (
    reader TEXT NOT NULL,
    alert INTEGER NOT NULL REFERENCES alerts,
    PRIMARY KEY (reader, alert)
) WITHOUT ROWID;

CREATE TABLE alert_channels (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL,
    -- Names its entry in the secrets file. Random, as a restored desk gives out its keys again.
    secret_name TEXT NOT NULL,
    -- The keys of the rules whose alerts it takes; none means all of the team's.
    rules TEXT NOT NULL,
    timing TEXT NOT NULL,
    hour INTEGER NOT NULL,
    paused INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    next_digest TEXT,
    next_try TEXT,
    last_success TEXT,
    last_error TEXT,
    last_error_at TEXT,
    error_count INTEGER NOT NULL
);

-- A message is stored before it is first sent, so a repeat has the same id and the same alerts.
CREATE TABLE alert_messages (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL REFERENCES alert_channels ON DELETE CASCADE,
    id TEXT NOT NULL,
    made TEXT NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    -- The recipients who have it already.
    reached TEXT NOT NULL DEFAULT '[]'
);

-- Rows go, with their message, once it has been delivered.
CREATE TABLE alert_outbox (
    channel INTEGER NOT NULL REFERENCES alert_channels ON DELETE CASCADE,
    alert INTEGER NOT NULL REFERENCES alerts,
    message INTEGER REFERENCES alert_messages ON DELETE CASCADE,
    PRIMARY KEY (channel, alert)
) WITHOUT ROWID;
CREATE INDEX alert_outbox_by_message ON alert_outbox (message);
