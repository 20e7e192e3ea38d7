-- Version 1, as `PRAGMA user_version` records.
CREATE TABLE settings (json TEXT NOT NULL);
INSERT INTO settings VALUES ('{}');

CREATE TABLE golfers (
    id TEXT PRIMARY KEY,
    name TEXT,
    token_hash TEXT NOT NULL UNIQUE
);

CREATE TABLE entries (
    number INTEGER PRIMARY KEY,
    golfer TEXT NOT NULL REFERENCES golfers,
    question TEXT NOT NULL,
    source TEXT NOT NULL,
    received INTEGER NOT NULL, -- milliseconds since 1970
    due INTEGER NOT NULL DEFAULT 1, -- whether it is still to be judged, or judged again
    answer TEXT, -- an element of `answers` in results.json
    hunted INTEGER NOT NULL DEFAULT 0
);
