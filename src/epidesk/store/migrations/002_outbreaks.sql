-- Rows are never deleted, so that an outbreak's key lasts.
CREATE TABLE outbreaks (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The key stays with this event for as long as the event keeps that disease and country.
    founder INTEGER NOT NULL REFERENCES events,
    founder_disease TEXT NOT NULL,
    founder_country TEXT NOT NULL,
    merged_into INTEGER REFERENCES outbreaks,
    -- The rest is derived from its events. One that has lost them all has no reports.
    disease TEXT NOT NULL DEFAULT '',
    subtype TEXT,
    host TEXT,
    country TEXT NOT NULL DEFAULT '',
    province TEXT,
    first TEXT NOT NULL DEFAULT '',
    last TEXT NOT NULL DEFAULT '',
    reports INTEGER NOT NULL DEFAULT 0,
    cases INTEGER,
    deaths INTEGER,
    new_cases INTEGER,
    new_deaths INTEGER,
    ended INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX outbreaks_by_founder ON outbreaks (founder_disease, founder_country);
CREATE INDEX outbreaks_by_last_report ON outbreaks (last) WHERE reports > 0;
CREATE INDEX outbreaks_by_heir ON outbreaks (merged_into) WHERE merged_into IS NOT NULL;

-- A merge or split, or its undoing, changes the threads of the groups that it names.
CREATE TRIGGER mark_regrouped_threads AFTER INSERT ON decisions
WHEN new.subject LIKE 'outbreak:%'
BEGIN
    INSERT OR IGNORE INTO stale_threads
    SELECT json_extract(pair.value, '$[0]'), json_extract(pair.value, '$[1]')
    FROM decisions, json_each(decisions.details, '$.groups') AS pair
    WHERE decisions.key = coalesce(new.undoes, new.key);
END;
