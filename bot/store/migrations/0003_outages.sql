-- A table knows how long it has been idle, and a board whether it has shown the deal.
-- A bet that was typed for a match or a season that has just ended can be told from a new one.
-- The unranked day after `/forget` is gone.

ALTER TABLE tables ADD COLUMN saved_at REAL NOT NULL DEFAULT 0;
-- The nearest thing that format 2 has is the time of the bot's last payment or round.
UPDATE tables SET saved_at = max(
    ifnull((SELECT at FROM ledger ORDER BY id DESC LIMIT 1), 0),
    ifnull((SELECT ended_at FROM rounds ORDER BY id DESC LIMIT 1), 0)
);

ALTER TABLE boards ADD COLUMN deal_shown INTEGER NOT NULL DEFAULT 0;

ALTER TABLE servers ADD COLUMN reset_at REAL;  -- when the season began, unless it is the first
UPDATE servers SET reset_at = (
    SELECT max(at) FROM acts WHERE acts.guild = servers.guild AND what = 'reset'
);

-- A 'forgot' restriction now stops play. Whoever has come back already plays on, with their chips.
DELETE FROM restrictions
WHERE kind = 'forgot' AND (guild, until) IN (SELECT guild, unranked_until FROM accounts);

-- The column is emptied and reused, because SQLite before 3.35 can't drop one.
UPDATE accounts SET unranked_until = NULL WHERE unranked_until IS NOT NULL;
ALTER TABLE accounts RENAME COLUMN unranked_until TO match_ended_at
