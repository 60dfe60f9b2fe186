ALTER TABLE sources ADD COLUMN minutes INTEGER NOT NULL DEFAULT 60;
ALTER TABLE sources ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
-- NULL while paused, and until someone first asks for the source.
ALTER TABLE sources ADD COLUMN next_check TEXT;
ALTER TABLE sources ADD COLUMN last_error_at TEXT;
ALTER TABLE sources ADD COLUMN left_out_at TEXT;
ALTER TABLE sources ADD COLUMN error_count INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sources ADD COLUMN news_days TEXT NOT NULL DEFAULT '[]';

-- What a job is to do, as JSON, if another process can go on with it.
ALTER TABLE jobs ADD COLUMN work_order TEXT NOT NULL DEFAULT 'null';
ALTER TABLE jobs ADD COLUMN restarts INTEGER NOT NULL DEFAULT 0;
