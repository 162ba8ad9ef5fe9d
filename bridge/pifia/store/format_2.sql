-- Format 2. Rows keep the format that they were written in, and `upgrades.py` reads the older ones.

ALTER TABLE instances ADD COLUMN format INTEGER NOT NULL DEFAULT 1;
ALTER TABLE cases ADD COLUMN format INTEGER NOT NULL DEFAULT 1;

-- So that a roll or a turn reads only the instances that bear on it, however many there are.
ALTER TABLE instances ADD COLUMN affects_rolls INTEGER NOT NULL DEFAULT 0;
ALTER TABLE instances ADD COLUMN on_another_clock INTEGER NOT NULL DEFAULT 0;
CREATE INDEX affecting_rolls ON instances (world, token, place) WHERE live AND affects_rolls;
CREATE INDEX on_other_clocks ON instances (world, place) WHERE live AND on_another_clock;

-- Each turn order has its own turn in progress. The one with no name is NULL.
ALTER TABLE resolutions ADD COLUMN turn_order TEXT;
DROP INDEX turns;
CREATE INDEX turns ON resolutions (world, turn_order, seq) WHERE turn IS NOT NULL AND NOT undone;

-- A world with a row here is a physical table, whose tokens Pifia owns.
CREATE TABLE trackers (
    world TEXT NOT NULL PRIMARY KEY,
    name  TEXT NOT NULL,
    body  TEXT NOT NULL                 -- Tracker
);

CREATE TABLE library (
    key  TEXT NOT NULL PRIMARY KEY,     -- its name, casefolded
    body TEXT NOT NULL                  -- LibraryEntry
);
