-- Format 1. The columns that hold JSON name their model.

CREATE TABLE resolutions (
    world   TEXT    NOT NULL,
    seq     INTEGER NOT NULL,
    id      TEXT    NOT NULL,
    parent  TEXT,
    at      REAL    NOT NULL,           -- seconds since 1970, UTC
    event   TEXT    NOT NULL,           -- the event, less its snapshot of the tokens
    body    TEXT    NOT NULL,           -- Resolution
    turn    TEXT,                       -- Turn, on a turn or an end_scene
    pending INTEGER NOT NULL,
    offered INTEGER NOT NULL,
    acked   INTEGER NOT NULL DEFAULT 0,
    undone  INTEGER NOT NULL DEFAULT 0,
    real_hp TEXT    NOT NULL DEFAULT '{}',
    UNIQUE (world, seq),
    UNIQUE (world, id)
);
CREATE INDEX unapplied ON resolutions (world, seq) WHERE pending;
CREATE INDEX answers ON resolutions (world, parent, seq) WHERE parent IS NOT NULL;
CREATE INDEX turns ON resolutions (world, seq) WHERE turn IS NOT NULL AND NOT undone;

CREATE TABLE instances (
    place  INTEGER PRIMARY KEY,         -- oldest first
    world  TEXT    NOT NULL,
    id     TEXT    NOT NULL,
    token  TEXT    NOT NULL,
    live   INTEGER NOT NULL,
    blocks TEXT    NOT NULL,            -- abilities, parted by spaces
    body   TEXT    NOT NULL,            -- Instance
    UNIQUE (world, id)
);
CREATE INDEX borne ON instances (world, token, place, blocks) WHERE live;

CREATE TABLE cases (
    world TEXT NOT NULL,
    id    TEXT NOT NULL,
    body  TEXT NOT NULL,                -- Case
    UNIQUE (world, id)
);

CREATE TABLE questions (
    place INTEGER PRIMARY KEY,          -- oldest first
    world TEXT    NOT NULL,
    id    TEXT    NOT NULL,
    asker TEXT    NOT NULL,             -- the case's id
    open  INTEGER NOT NULL,
    body  TEXT    NOT NULL,             -- Question
    UNIQUE (world, id)
);
CREATE INDEX open_questions ON questions (world, place) WHERE open;
