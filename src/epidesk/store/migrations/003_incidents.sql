-- The team's incident spreadsheets. A later edition of a sheet takes over its key.
CREATE TABLE incident_sheets (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    imported TEXT NOT NULL,
    actor TEXT NOT NULL
);

CREATE TABLE incidents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    sheet INTEGER NOT NULL REFERENCES incident_sheets ON DELETE CASCADE,
    -- The resolved row, as JSON.
    incident TEXT NOT NULL
);
CREATE INDEX incidents_by_sheet ON incidents (sheet);

-- `address` is the normalised `url`, and joins `documents.address`.
CREATE TABLE incident_links (
    incident INTEGER NOT NULL REFERENCES incidents ON DELETE CASCADE,
    address TEXT NOT NULL,
    url TEXT NOT NULL,
    PRIMARY KEY (incident, address)
) WITHOUT ROWID;
CREATE INDEX incident_links_by_address ON incident_links (address);
