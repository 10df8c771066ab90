-- The reviews of an entry, one for each line. They are no part of its revision, so that adding one
-- never conflicts with another process.
CREATE TABLE reviews (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    -- The line's transcript.
    moves TEXT NOT NULL,
    -- How many times it has been deepened.
    level INTEGER NOT NULL,
    -- JSON.
    review TEXT NOT NULL,
    PRIMARY KEY (entry, moves)
) STRICT;

-- What a question asks for. Its `expected` may now be several moves, with spaces between them.
ALTER TABLE cards ADD COLUMN kind TEXT NOT NULL DEFAULT 'best';
UPDATE cards SET kind = 'opening' WHERE expected IS NOT NULL;
DROP INDEX question;
CREATE UNIQUE INDEX question ON cards (game, position, kind, ifnull(expected, ''));

-- Each first answer to a question.
CREATE TABLE answers (
    game TEXT NOT NULL,
    -- Seconds since 1970.
    time INTEGER NOT NULL,
    kind TEXT NOT NULL,
    -- Null in a game that does not fill its board.
    empties INTEGER,
    is_right INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL
) STRICT;

-- The lines of each colour's repertoire, as transcripts from the usual start.
CREATE TABLE repertoire (game TEXT NOT NULL, side TEXT NOT NULL, moves TEXT NOT NULL) STRICT;

-- The choices that are remembered, each as JSON.
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
