-- When a table last changed, which tells a long outage from a short one.
ALTER TABLE tables ADD COLUMN saved_at REAL NOT NULL DEFAULT 0;
-- The nearest thing that format 2 has is the time of the bot's last payment or round.
UPDATE tables SET saved_at = max(
    ifnull((SELECT at FROM ledger ORDER BY id DESC LIMIT 1), 0),
    ifnull((SELECT ended_at FROM rounds ORDER BY id DESC LIMIT 1), 0)
);

-- If a round loses its channel, hands that were shown are paid, and others are refunded.
ALTER TABLE boards ADD COLUMN deal_shown INTEGER NOT NULL DEFAULT 0;

ALTER TABLE servers ADD COLUMN reset_at REAL;  -- when the season began, unless it is the first
UPDATE servers SET reset_at = (
    SELECT max(at) FROM acts WHERE acts.guild = servers.guild AND what = 'reset'
);

-- A 'forgot' restriction now stops play. Whoever has come back already plays on, with their chips.
DELETE FROM restrictions
WHERE kind = 'forgot' AND (guild, until) IN (SELECT guild, unranked_until FROM accounts);

-- `match_ended_at` tells a bet that was typed for a match from one for the player's own chips.
-- The old column is emptied and reused, because SQLite before 3.35 can't drop one.
UPDATE accounts SET unranked_until = NULL WHERE unranked_until IS NOT NULL;
ALTER TABLE accounts RENAME COLUMN unranked_until TO match_ended_at
