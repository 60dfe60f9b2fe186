-- The index holds words as written; their other forms are added to the query.
DROP TABLE search_index;
CREATE VIRTUAL TABLE search_index USING fts5 (
    title, text,
    content = current_texts, content_rowid = key,
    tokenize = 'unicode61 remove_diacritics 2'
);
INSERT INTO search_index (search_index) VALUES ('rebuild');
