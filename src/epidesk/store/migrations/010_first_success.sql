-- Silence is counted from here for a source that has never brought anything.
ALTER TABLE sources ADD COLUMN first_success TEXT;
