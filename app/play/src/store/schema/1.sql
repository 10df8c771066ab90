-- Games and studies.
CREATE TABLE entries (
    -- Never used twice, so a terminal that holds a deleted entry cannot overwrite a later one.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Rises with each change to the record.
    revision INTEGER NOT NULL,
    -- Milliseconds since 1970.
    changed INTEGER NOT NULL,
    -- The rest is JSON. The summary is what a list shows, and the record is a game as `.json`.
    summary TEXT NOT NULL,
    plan TEXT NOT NULL,
    times TEXT NOT NULL,
    record TEXT NOT NULL
) STRICT;

-- The list is read from this index alone, however long the records are.
CREATE INDEX listing ON entries (changed, id, revision, summary);

-- Missed questions, in their game's notation.
CREATE TABLE cards (
    game TEXT NOT NULL,
    position TEXT NOT NULL,
    title TEXT NOT NULL,
    start TEXT NOT NULL,
    moves TEXT NOT NULL,
    expected TEXT,
    -- The right answers in a row.
    streak INTEGER NOT NULL,
    -- Seconds since 1970.
    due INTEGER NOT NULL
) STRICT;

-- Two openings may ask for different moves in one position.
CREATE UNIQUE INDEX question ON cards (game, position, ifnull(expected, ''));
CREATE INDEX schedule ON cards (game, due);

-- The SHA-256 of each game and card that has been taken in from version 1's files.
CREATE TABLE imported (digest BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;
