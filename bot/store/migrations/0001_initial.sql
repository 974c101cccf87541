-- Times are Unix seconds. `guild`, `channel` and `user` are Discord's ids.

CREATE TABLE servers (
    guild      INTEGER PRIMARY KEY,
    settings   TEXT    NOT NULL DEFAULT '{}',  -- JSON: the options that were set
    last_round INTEGER NOT NULL DEFAULT 0,
    season     INTEGER NOT NULL DEFAULT 1,
    removed_at REAL                            -- when the bot was taken off the server
);

CREATE TABLE accounts (
    guild      INTEGER NOT NULL,
    user       INTEGER NOT NULL,
    name       TEXT    NOT NULL,
    balance    INTEGER NOT NULL DEFAULT 0 CHECK (balance >= 0 AND typeof(balance) = 'integer'),
    staked     INTEGER NOT NULL DEFAULT 0 CHECK (staked >= 0),
    last_bet   INTEGER,
    last_round INTEGER,
    last_daily INTEGER,                        -- a UTC day, counted from 1970
    PRIMARY KEY (guild, user)
) WITHOUT ROWID;

-- An account's `balance` is the sum of its `amount`s, and `staked` the sum of its `held`s.
CREATE TABLE ledger (
    id     INTEGER PRIMARY KEY,
    guild  INTEGER NOT NULL,
    user   INTEGER NOT NULL,
    amount INTEGER NOT NULL,
    held   INTEGER NOT NULL,
    reason TEXT    NOT NULL,
    round  INTEGER,
    at     REAL    NOT NULL
);
CREATE INDEX ledger_by_account ON ledger (guild, user);

-- A channel's table is its row with the highest number. An older row stays only until
-- its result has reached Discord.
CREATE TABLE tables (
    channel  INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    guild    INTEGER NOT NULL,
    busy     INTEGER NOT NULL,                 -- there is play, or a message to send or remove
    ended_at REAL,
    state    TEXT    NOT NULL,                 -- JSON, as casino/saving.py writes it
    PRIMARY KEY (channel, number)
);
CREATE INDEX tables_by_guild ON tables (guild);
CREATE INDEX tables_by_end ON tables (ended_at);
CREATE INDEX tables_busy ON tables (channel, number) WHERE busy;

-- Finished rounds. They name no player; `round_seats` does.
CREATE TABLE rounds (
    id       INTEGER PRIMARY KEY,
    guild    INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    ended_at REAL    NOT NULL,
    settings TEXT    NOT NULL,                 -- JSON
    seed     BLOB    NOT NULL,
    shoe     BLOB    NOT NULL,                 -- a byte a card: its place in a sorted deck
    luck     TEXT    NOT NULL,                 -- JSON, as are the next three
    bets     TEXT    NOT NULL,
    moves    TEXT    NOT NULL,                 -- [seat, move, how it was chosen, could pay more]
    payouts  TEXT    NOT NULL,
    graded   INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild, number)
);
CREATE INDEX rounds_to_grade ON rounds (id) WHERE NOT graded;

CREATE TABLE round_seats (
    guild  INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seat   INTEGER NOT NULL,
    user   INTEGER NOT NULL,
    PRIMARY KEY (guild, number, seat)
) WITHOUT ROWID;
CREATE INDEX round_seats_by_user ON round_seats (guild, user);

-- Running totals, so that statistics never read the rounds.
CREATE TABLE totals (
    guild        INTEGER NOT NULL,
    period       INTEGER NOT NULL,             -- 0 for all time, else a week counted from 1970
    user         INTEGER NOT NULL,
    rounds       INTEGER NOT NULL,
    wins         INTEGER NOT NULL,
    pushes       INTEGER NOT NULL,
    losses       INTEGER NOT NULL,
    naturals     INTEGER NOT NULL,
    net          INTEGER NOT NULL,
    biggest_win  INTEGER NOT NULL,
    streak       INTEGER NOT NULL,             -- negative for losses
    best_streak  INTEGER NOT NULL,
    worst_streak INTEGER NOT NULL,
    decisions    INTEGER NOT NULL,
    mistakes     INTEGER NOT NULL,
    mistake_cost REAL    NOT NULL,
    curve        TEXT    NOT NULL,             -- JSON: `net` at even intervals
    PRIMARY KEY (guild, period, user)
) WITHOUT ROWID;

CREATE TABLE habits (
    guild INTEGER NOT NULL,
    user  INTEGER NOT NULL,
    hand  TEXT    NOT NULL,
    made  TEXT    NOT NULL,
    best  TEXT    NOT NULL,
    times INTEGER NOT NULL,
    cost  REAL    NOT NULL,
    PRIMARY KEY (guild, user, hand, made, best)
) WITHOUT ROWID;
