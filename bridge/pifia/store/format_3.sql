-- Format 3. The `world` of an event, an instance, a case or a question is its world's key. That is the world's
-- name, unless this table gives it another. So a world can be replaced, however large, by changing two rows.

CREATE TABLE world_keys (
    key  NOT NULL PRIMARY KEY,          -- a former name, or random bytes, which equal no name
    name TEXT UNIQUE                    -- NULL while its rows are being written
);
