"""A big server, written straight into a database. Its users are 1, 2, 3 and so on."""

import random
from zoneinfo import ZoneInfo

from bot.casino.accounts import stats
from bot.store import totals
from bot.store.totals import Habit, Totals

VETERAN = 1
"""The user with the long past."""
ROWS_EACH = 5


def fill(db, guild, accounts, past, now):
    """All have played today. The veteran has `past` more ledger rows, strewn among the others'."""
    chance, users = random.Random(1), range(1, accounts + 1)
    entries = [*users] * (ROWS_EACH - 1) + [VETERAN] * past
    chance.shuffle(entries)
    db.execute("BEGIN")
    db.execute("INSERT INTO servers (guild, last_round) VALUES (?, ?)", (guild, past // 2))
    db.executemany(
        "INSERT INTO accounts (guild, user, name, username, balance) VALUES (?, ?, ?, ?, ?)",
        (
            (guild, user, f"Member {user}", f"member{user}", ROWS_EACH + past * (user == VETERAN))
            for user in users
        ),
    )
    db.executemany(
        "INSERT INTO ledger (guild, user, amount, held, reason, at)"
        " VALUES (?, ?, 1, 0, 'daily', ?)",
        ((guild, user, now - 60) for user in [*users, *entries]),
    )
    db.executemany(
        "INSERT INTO round_seats (guild, number, seat, user) VALUES (?, ?, 0, ?)",
        ((guild, number, VETERAN) for number in range(1, past // 2 + 1)),
    )
    for user in users:
        for period in stats.periods_at(now, ZoneInfo("UTC")):
            totals.save(db, guild, period, user, _any_totals(chance))
        totals.add_grades(db, guild, [], user, 0, [Habit("hard:16", "stand", "hit", 1, 2.5)])
    db.execute("COMMIT")


def _any_totals(chance):
    rounds, matches = chance.randrange(60), chance.choice([0, 0, 1, 5])
    return Totals(
        rounds=rounds,
        wins=chance.randint(0, rounds),
        net=50 * chance.randint(-rounds, rounds),
        decisions=rounds,
        mistakes=chance.randint(0, rounds // 4),
        matches=matches,
        matches_won=chance.randint(0, matches),
    )
