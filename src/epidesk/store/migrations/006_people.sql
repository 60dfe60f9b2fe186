-- Accounts are disabled, never deleted: the log and personal topics know people by name.
CREATE TABLE accounts (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    role TEXT NOT NULL CHECK (role IN ('viewer', 'analyst', 'admin')),
    password_hash TEXT NOT NULL,
    disabled INTEGER NOT NULL DEFAULT 0
);

-- Browser sessions and API tokens. Only a digest of each secret is kept.
CREATE TABLE credentials (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL REFERENCES accounts,
    kind TEXT NOT NULL CHECK (kind IN ('session', 'token')),
    digest TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    created TEXT NOT NULL,
    -- In Unix time; NULL for never.
    expires REAL
);

-- By a digest of the name typed, as people sometimes type their password there.
CREATE TABLE sign_in_attempts (
    name TEXT PRIMARY KEY,
    failures INTEGER NOT NULL,
    last REAL NOT NULL
);

CREATE INDEX decisions_by_actor ON decisions (actor);
