-- Tables get an id, a version and an owner, and their messages move to rows of their own.
-- Matches are counted, a season leaves its champions, and practice is kept.
-- Managers' acts are recorded, and a player can be restricted. No row holds English.
-- Rankings have indexes, and long work has a place to note how far it has come.

-- As last heard. After a start, boards are drawn before Discord has told it again.
ALTER TABLE servers ADD COLUMN locale TEXT;

ALTER TABLE accounts ADD COLUMN username TEXT NOT NULL DEFAULT '';  -- tells two Sams apart
ALTER TABLE accounts ADD COLUMN unranked_until REAL;                -- if opened just after a /forget
ALTER TABLE accounts ADD COLUMN last_reset INTEGER;                 -- acts.id of the last reset applied

ALTER TABLE rounds ADD COLUMN match INTEGER;                        -- its first round's number

-- A negative `period` is a UTC day: -1 for the first of 1970, and so on down.
ALTER TABLE totals ADD COLUMN matches INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN matches_won INTEGER NOT NULL DEFAULT 0;
CREATE INDEX totals_by_user ON totals (guild, user);

-- One for each ranking of store/rankings.py. Each has every column that its queries read.
CREATE INDEX totals_by_winnings ON totals (guild, period, net DESC, user, rounds) WHERE rounds > 0;
CREATE INDEX totals_by_wins ON totals (guild, period, wins DESC, user, rounds) WHERE rounds > 0;
CREATE INDEX totals_by_skill
    ON totals (guild, period, 1.0 * (decisions - mistakes) / decisions DESC, user, decisions, mistakes)
    WHERE decisions >= 20;
CREATE INDEX totals_by_matches
    ON totals (guild, period, matches_won DESC, user, matches) WHERE matches > 0;

-- A new season that has not reached all of its server's accounts yet.
CREATE TABLE resets (
    guild     INTEGER PRIMARY KEY,
    act       INTEGER NOT NULL,
    at        REAL    NOT NULL,
    chips     INTEGER NOT NULL,                    -- what each account starts the season with
    last_user INTEGER NOT NULL DEFAULT 0           -- it has reached every account up to this one
);

-- Deleted accounts that still have rows in `ledger` or `round_seats`.
CREATE TABLE erasures (
    guild INTEGER NOT NULL,
    user  INTEGER NOT NULL,
    PRIMARY KEY (guild, user)
) WITHOUT ROWID;

-- Servers whose data is partly deleted.
CREATE TABLE purges (guild INTEGER PRIMARY KEY);

-- From 'hard 16', 'a pair of 8s' and 'a pair of aces' to 'hard:16', 'pairs:8' and 'pairs:1'.
UPDATE habits SET hand = CASE
    WHEN hand = 'a pair of aces' THEN 'pairs:1'
    WHEN hand LIKE 'a pair of %' THEN 'pairs:' || rtrim(replace(hand, 'a pair of ', ''), 's')
    ELSE replace(hand, ' ', ':')
END;

CREATE TABLE champions (
    guild  INTEGER NOT NULL,
    season INTEGER NOT NULL,
    user   INTEGER NOT NULL,
    rank   INTEGER NOT NULL,
    net    INTEGER NOT NULL,
    PRIMARY KEY (guild, season, user)
) WITHOUT ROWID;

-- Whoever has answered in /practice. They need no account.
CREATE TABLE learners (
    guild       INTEGER NOT NULL,
    user        INTEGER NOT NULL,
    started_at  REAL    NOT NULL,
    answered    INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    PRIMARY KEY (guild, user)
) WITHOUT ROWID;

-- As coach/practice.py has them. A mistake at the table adds one too.
CREATE TABLE drills (
    guild    INTEGER NOT NULL,
    user     INTEGER NOT NULL,
    topic    TEXT    NOT NULL,
    in_a_row INTEGER NOT NULL,
    due      INTEGER NOT NULL,
    learned  TEXT,
    mistake  TEXT,
    PRIMARY KEY (guild, user, topic)
) WITHOUT ROWID;

-- What managers have done. `/forget` turns an id here into 0, and empties its names.
CREATE TABLE acts (
    id               INTEGER PRIMARY KEY,
    guild            INTEGER NOT NULL,
    at               REAL    NOT NULL,
    what             TEXT    NOT NULL,
    manager          INTEGER NOT NULL,
    manager_name     TEXT    NOT NULL,
    manager_username TEXT    NOT NULL,
    user             INTEGER,
    name             TEXT,
    username         TEXT,
    amount           INTEGER,
    detail           TEXT    NOT NULL              -- JSON
);
CREATE INDEX acts_by_guild ON acts (guild);
ALTER TABLE ledger ADD COLUMN act INTEGER;

-- A ban, a break, or the day after a `/forget`. These outlast `/forget`, so they go by a hash.
CREATE TABLE restrictions (
    guild INTEGER NOT NULL,
    hash  BLOB    NOT NULL,                        -- HMAC-SHA256 of the server's and user's ids
    kind  TEXT    NOT NULL,
    until REAL    NOT NULL,                        -- infinite for a ban with no end
    user  INTEGER,                                 -- of a banned account, for the rankings
    PRIMARY KEY (guild, hash, kind)
) WITHOUT ROWID;
CREATE INDEX restrictions_by_user ON restrictions (guild, user) WHERE user IS NOT NULL;
CREATE INDEX restrictions_by_end ON restrictions (until);
CREATE TABLE hash_key (key BLOB NOT NULL);
INSERT INTO hash_key VALUES (randomblob(32));

ALTER TABLE tables RENAME TO old_tables;
DROP INDEX tables_by_guild;
DROP INDEX tables_by_end;

-- One row a round. A channel's table, or an owner's there, is the row with the highest id.
CREATE TABLE tables (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    version  INTEGER NOT NULL DEFAULT 0,
    guild    INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    owner    INTEGER,                              -- of a solo table
    number   INTEGER NOT NULL,
    ended_at REAL,                                 -- once it holds no stake and has no timer
    state    TEXT    NOT NULL DEFAULT ''           -- JSON, as casino/formats.py reads it
);
CREATE INDEX tables_by_channel ON tables (channel, owner);
CREATE INDEX tables_by_guild ON tables (guild, ended_at);
CREATE INDEX tables_by_owner ON tables (guild, owner);
CREATE INDEX tables_by_end ON tables (ended_at);

-- A table has a row here while it is in play, or has a message to send or delete.
CREATE TABLE boards (
    table_id        INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    message         INTEGER,
    pinged_turn     INTEGER,
    pending_deletes TEXT NOT NULL DEFAULT '[]'     -- JSON: old boards and pings
);

-- Written before a board is posted, so that a crash or a lost reply can't orphan its message.
CREATE TABLE pending_posts (
    table_id    INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    key         TEXT    NOT NULL,                  -- an interaction's token, or a send's nonce
    is_response INTEGER NOT NULL,
    PRIMARY KEY (table_id, key)
) WITHOUT ROWID;

-- A state that is no JSON is copied as it is, and is called off when it is first read.
INSERT INTO tables (guild, channel, number, ended_at, state)
SELECT guild, channel, number, ended_at,
    CASE WHEN json_valid(state) THEN json_remove(state, '$.posted') ELSE state END
FROM old_tables ORDER BY guild, number;

-- Format 1's `posted` is [board, ping, messages to delete, pending posts, result shown].
CREATE VIEW old_boards AS
SELECT id, CASE WHEN json_valid(old.state) THEN old.state ELSE '{}' END AS state
FROM old_tables AS old JOIN tables USING (channel, number) WHERE busy;

INSERT INTO boards (table_id, message, pending_deletes)
SELECT id, json_extract(state, '$.posted[0]'), (
    SELECT json_group_array(value) FROM json_tree(state, '$.posted')
    WHERE type = 'integer' AND fullkey != '$.posted[0]'
) FROM old_boards;

INSERT OR IGNORE INTO pending_posts (table_id, key, is_response)
SELECT old_boards.id, value, value NOT LIKE 'nonce:%'
FROM old_boards, json_each(state, '$.posted[3]');

DROP VIEW old_boards;
DROP TABLE old_tables
