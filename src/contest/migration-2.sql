-- These statements take a database from version 1 to version 2. A new one goes through them too.
ALTER TABLE golfers ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN notice TEXT; -- what its golfer must be told besides the verdict
