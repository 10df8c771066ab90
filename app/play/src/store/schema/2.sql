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

-- A card gains its `kind`, and its `expected` may now be several moves, with spaces between them.
-- The table is made anew, since some stores of version 1 allow a position only one card.
ALTER TABLE cards RENAME TO old_cards;
CREATE TABLE cards (
    game TEXT NOT NULL,
    position TEXT NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    start TEXT NOT NULL,
    moves TEXT NOT NULL,
    expected TEXT,
    streak INTEGER NOT NULL,
    due INTEGER NOT NULL
) STRICT;
INSERT INTO cards
SELECT game, position, iif(expected IS NULL, 'best', 'opening'), title, start, moves, expected, streak, due
FROM old_cards ORDER BY rowid;
DROP TABLE old_cards;
CREATE INDEX schedule ON cards (game, due);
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
