"""A database with a long past: rounds that were really played, then multiplied in SQL."""

import os
import sqlite3
from contextlib import closing

from tools.benchmark.pacing import play_until
from tools.benchmark.parties import Party, new_players, turn_pictures_off
from tools.benchmark.stage import stage, start

ROUNDS_A_TABLE = 10

# The whole ledger is repeated, gifts too, so each balance is multiplied and none goes below zero.
# CROSS JOIN keeps the copies in the outer loop, so rows are appended in the order of real play.
_MULTIPLY = """
CREATE TEMP TABLE played_rounds AS SELECT * FROM rounds;
CREATE TEMP TABLE played_seats AS SELECT * FROM round_seats ORDER BY number, seat;
CREATE TEMP TABLE played_ledger AS SELECT * FROM ledger;
CREATE TEMP TABLE copies AS
    WITH RECURSIVE counted (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted LIMIT {times})
    SELECT n * last_round AS shift FROM counted, servers WHERE n > 0;

INSERT INTO rounds
    (guild, number, ended_at, settings, seed, shoe, luck, bets, moves, payouts, graded)
    SELECT guild, number + shift, ended_at, settings, seed, shoe, luck, bets, moves, payouts, graded
    FROM copies CROSS JOIN played_rounds;
INSERT INTO round_seats (guild, number, seat, user)
    SELECT guild, number + shift, seat, user FROM copies CROSS JOIN played_seats;
INSERT INTO ledger (guild, user, amount, held, reason, round, at)
    SELECT guild, user, amount, held, reason, round + shift, at
    FROM copies CROSS JOIN played_ledger;

-- The channels of these evenings are not in the trials, so their recaps could not be posted.
DELETE FROM evening_results;

UPDATE servers SET last_round = last_round * {times};
UPDATE accounts SET balance = balance * {times};
UPDATE habits SET times = times * {times}, cost = cost * {times};
UPDATE totals SET
    rounds = rounds * {times}, wins = wins * {times}, pushes = pushes * {times},
    losses = losses * {times}, naturals = naturals * {times}, net = net * {times},
    decisions = decisions * {times}, mistakes = mistakes * {times},
    mistake_cost = mistake_cost * {times},
    curve = (SELECT json_group_array(value * {times}) FROM json_each(curve));
"""


async def play(folder, rounds):
    """Play that many rounds in one server, in text. Gives the database, and each table's three."""
    async with stage(folder) as bot:
        guild = bot.discord.add_guild()
        tables = max(1, rounds // ROUNDS_A_TABLE)
        parties = [Party(guild, new_players(guild, 3)) for _ in range(tables)]
        await start(bot)
        await turn_pictures_off(guild)
        shares = {party: len(range(n, rounds, tables)) for n, party in enumerate(parties)}
        await play_until(parties, lambda party: party.rounds >= shares[party])
        # A round copied before its grading would be graded a thousand times, during the trials.
        await bot.discord.until(lambda: not count(bot.database, "rounds WHERE NOT graded"), 60)
        await bot.stop()
    return bot.database, [party.players for party in parties]


def multiply(source, target, times):
    with closing(sqlite3.connect(source)) as played, closing(sqlite3.connect(target)) as db:
        played.backup(db)
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        # Building an index once is far quicker than keeping it up, row by row.
        query = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
        indexes = dict(db.execute(query))
        db.executescript("".join(f"DROP INDEX {name};" for name in indexes))
        db.executescript(_MULTIPLY.format(times=times))
        db.executescript(";".join([*indexes.values(), "PRAGMA journal_mode = WAL"]))
    # Or the system would still be writing it out while commits are timed.
    with target.open("rb") as file:
        os.fsync(file.fileno())


def count(path, rows):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]
