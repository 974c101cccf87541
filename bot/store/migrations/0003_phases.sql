-- When a table last changed, which tells a long outage from a short one.
ALTER TABLE tables ADD COLUMN saved_at REAL NOT NULL DEFAULT 0;
-- The nearest thing that format 2 has is the time of the bot's last payment or round.
UPDATE tables SET saved_at = max(
    ifnull((SELECT at FROM ledger ORDER BY id DESC LIMIT 1), 0),
    ifnull((SELECT ended_at FROM rounds ORDER BY id DESC LIMIT 1), 0)
);

-- Format 2 did a reset and a /forget in steps. Any that are half done are finished here.

-- A reset reaches the accounts that it had not reached.
CREATE TEMP TABLE not_reset AS
SELECT guild, user, act, at, chips, balance FROM resets JOIN accounts USING (guild)
WHERE act IS NOT last_reset;
INSERT INTO ledger (guild, user, amount, held, reason, at, act)
SELECT guild, user, chips - balance, 0, 'season', at, act FROM not_reset;
UPDATE accounts SET last_bet = NULL, last_daily = NULL,
    balance = (SELECT chips FROM resets WHERE resets.guild = accounts.guild)
WHERE (guild, user) IN (SELECT guild, user FROM not_reset);
DELETE FROM totals WHERE (guild, user) IN (SELECT guild, user FROM not_reset);
DELETE FROM habits WHERE (guild, user) IN (SELECT guild, user FROM not_reset);
DROP TABLE not_reset;
DROP TABLE resets;

-- A /forget loses its last rows.
DELETE FROM ledger WHERE (guild, user) IN (SELECT guild, user FROM erasures);
DELETE FROM round_seats WHERE (guild, user) IN (SELECT guild, user FROM erasures);
DROP TABLE erasures;

-- A table's state has a type for its phase and its mode. The function is in file/old_tables.py.
UPDATE tables SET state = table_in_format_3(state, owner);

-- If a round loses its channel, hands that were shown are paid, and others are refunded.
ALTER TABLE boards ADD COLUMN deal_shown INTEGER NOT NULL DEFAULT 0;

-- Like `pinged_turn`, for the reminder near the end of a long turn.
ALTER TABLE boards ADD COLUMN reminded_turn INTEGER;

ALTER TABLE servers ADD COLUMN reset_at REAL;  -- when the season began, unless it is the first
UPDATE servers SET reset_at = (
    SELECT max(at) FROM acts WHERE acts.guild = servers.guild AND what = 'reset'
);

-- A 'forgot' restriction now stops play. Whoever has come back already plays on, with their chips.
DELETE FROM restrictions
WHERE kind = 'forgot' AND (guild, until) IN (SELECT guild, unranked_until FROM accounts);

-- What each player has won in each round at a shared table, until the evening ends.
CREATE TABLE evening_results (
    guild   INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    round   INTEGER NOT NULL,                      -- counted from the start of the evening
    user    INTEGER NOT NULL,
    net     INTEGER NOT NULL,
    feat    TEXT,                                  -- of the round's highlight, if it was theirs
    figure  INTEGER NOT NULL,
    PRIMARY KEY (channel, round, user)
) WITHOUT ROWID;
CREATE INDEX evening_results_by_user ON evening_results (guild, user);

-- The bot's own messages of results that still have their buttons.
CREATE TABLE shown_results (
    message  INTEGER PRIMARY KEY,
    guild    INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    owner    INTEGER,                              -- of a solo table
    stays    INTEGER NOT NULL,                     -- it loses its buttons, and is not deleted
    ended_at REAL    NOT NULL
);
CREATE INDEX shown_results_by_channel ON shown_results (channel, owner);
CREATE INDEX shown_results_by_owner ON shown_results (guild, owner);

-- A tournament's public table is a row of `tables` whose owner is -1. Its entrants' tables are here.
CREATE TABLE entries (
    guild      INTEGER NOT NULL,
    tournament INTEGER NOT NULL,                   -- the number of its public table
    user       INTEGER NOT NULL,
    channel    INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    hands_left INTEGER NOT NULL,
    in_play    INTEGER NOT NULL,                   -- a hand is open
    version    INTEGER NOT NULL,                   -- this and the next two are as in `tables`
    number     INTEGER NOT NULL,
    state      TEXT    NOT NULL,
    UNIQUE (guild, tournament, user)
);
CREATE INDEX entries_by_score ON entries (guild, tournament, score DESC, user);
CREATE INDEX entries_in_play ON entries (guild, tournament) WHERE in_play;

-- Entrants who have used /forget, by the same hash as in `restrictions`.
CREATE TABLE forgotten_entries (
    guild      INTEGER NOT NULL,
    tournament INTEGER NOT NULL,
    hash       BLOB    NOT NULL,
    PRIMARY KEY (guild, tournament, hash)
) WITHOUT ROWID;

-- The settings that a channel has in place of its server's.
CREATE TABLE channel_settings (
    channel  INTEGER PRIMARY KEY,
    guild    INTEGER NOT NULL,
    settings TEXT    NOT NULL                      -- JSON, as in `servers`
);
CREATE INDEX channel_settings_by_guild ON channel_settings (guild);

-- The parent of each thread in use. A round that opens by a timer has no interaction to name it.
CREATE TABLE threads (
    thread INTEGER PRIMARY KEY,
    guild  INTEGER NOT NULL,
    parent INTEGER NOT NULL
);

-- Two columns are dropped by copying the table, because SQLite before 3.35 has no DROP COLUMN.
ALTER TABLE accounts RENAME TO old_accounts;
CREATE TABLE accounts (
    guild          INTEGER NOT NULL,
    user           INTEGER NOT NULL,
    name           TEXT    NOT NULL,
    username       TEXT    NOT NULL DEFAULT '',
    balance        INTEGER NOT NULL DEFAULT 0 CHECK (balance >= 0 AND typeof(balance) = 'integer'),
    staked         INTEGER NOT NULL DEFAULT 0 CHECK (staked >= 0),
    last_bet       INTEGER,
    last_round     INTEGER,
    last_daily     INTEGER,                        -- a date in the server's zone, counted from 1970
    match_ended_at REAL,                           -- a bet typed just after it was meant for the match
    PRIMARY KEY (guild, user)
) WITHOUT ROWID;
INSERT INTO accounts
SELECT guild, user, name, username, balance, staked, last_bet, last_round, last_daily, NULL
FROM old_accounts;
DROP TABLE old_accounts;

-- For the ranking by chips.
CREATE INDEX accounts_by_chips ON accounts (guild, balance + staked DESC, user, balance, staked)
