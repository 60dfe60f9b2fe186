-- The rows of the team's incident sheets. Each import is a decision, and its key names that
-- edition of the sheet. Rows are never deleted, so an import or a removal can be undone.
CREATE TABLE incidents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    edition INTEGER NOT NULL REFERENCES decisions,
    -- The resolved row, as JSON.
    incident TEXT NOT NULL
);
CREATE INDEX incidents_by_edition ON incidents (edition);

-- `address` is the normalised `url`.
CREATE TABLE incident_links (
    incident INTEGER NOT NULL REFERENCES incidents,
    address TEXT NOT NULL,
    url TEXT NOT NULL,
    PRIMARY KEY (incident, address)
) WITHOUT ROWID;

-- Links that, when fetched, led to a report at another address.
CREATE TABLE moved_links (
    address TEXT PRIMARY KEY,
    target TEXT NOT NULL
) WITHOUT ROWID;

-- The newest edition of each sheet that has not been removed.
CREATE VIEW incident_sheets AS
SELECT * FROM (
    SELECT max(key) AS edition, kind, subject, made, actor, details FROM standing_decisions
    WHERE kind IN ('import-sheet', 'remove-sheet') GROUP BY subject
) WHERE kind = 'import-sheet';

-- Each link of a current row, with the report that it leads to, if the desk has it.
CREATE VIEW incident_reports AS
SELECT link.incident, link.address, link.url, documents.key AS document
FROM incident_sheets
JOIN incidents USING (edition)
JOIN incident_links link ON link.incident = incidents.key
LEFT JOIN moved_links moved ON moved.address = link.address
LEFT JOIN documents ON documents.address IN (link.address, moved.target) AND NOT documents.withdrawn;
