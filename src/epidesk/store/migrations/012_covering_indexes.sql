-- An event's row is mostly JSON, and one or two fill a page of the file. These indexes hold every
-- column that is filtered, sorted or tallied by, so that only the rows to be shown are read.
ALTER TABLE events ADD COLUMN ended INTEGER;
UPDATE events SET ended = json_extract(event, '$.ended');
DROP INDEX events_by_date;
CREATE INDEX events_by_date ON events (
    state, published, document, position, disease, country, region, review, outbreak, date,
    host, place, cases, cases_kind, confirmed, deaths, ended
);
DROP INDEX events_by_disease;
CREATE INDEX events_by_disease ON events (
    state, disease, country, published, document, position, region, review, outbreak, date
);
DROP INDEX events_by_country;
CREATE INDEX events_by_country ON events (
    state, country, published, document, position, disease, region, review, outbreak, date
);

-- Reports are often few among the papers.
CREATE INDEX reports_by_reading ON documents (read_with, withdrawn, copy_of, published, source)
WHERE read_with IS NOT NULL;
