"""Balances and their ledger. Chips move only by `transfer` and `reset_all`."""

from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple


class LedgerReason(StrEnum):
    WELCOME = "welcome"
    DAILY = "daily"
    TOP_UP = "top-up"
    GRANT = "grant"
    TAKE = "take"
    PRIZE = "prize"
    SEASON = "season"
    STAKE = "stake"
    REFUND = "refund"
    PAYOUT = "payout"


class Account(NamedTuple):
    name: str
    balance: int
    staked: int = 0
    last_bet: int | None = None
    last_daily: int | None = None
    username: str = ""
    match_ended_at: float | None = None


class AccountAndLedger(NamedTuple):
    """An account's balance and stake, and what its ledger rows add up to."""

    guild: int
    user: int
    balance: int
    staked: int
    ledger_balance: int
    ledger_staked: int


def find(db: Connection, guild: int, user: int) -> Account | None:
    query = f"SELECT {', '.join(Account._fields)} FROM accounts WHERE guild = ? AND user = ?"
    row = db.execute(query, (guild, user)).fetchone()
    return Account(*row) if row else None


def reset_all(db: Connection, guild: int, chips: int, at: float, act: int) -> None:
    """Sets every balance in the server to `chips`, with a ledger row for each."""
    db.execute(
        "INSERT INTO ledger (guild, user, amount, held, reason, at, act)"
        " SELECT guild, user, ? - balance, 0, ?, ?, ? FROM accounts WHERE guild = ?",
        (chips, LedgerReason.SEASON.value, at, act, guild),
    )
    db.execute(
        "UPDATE accounts SET balance = ?, last_bet = NULL, last_daily = NULL WHERE guild = ?",
        (chips, guild),
    )


def with_ledger_totals(db: Connection) -> list[AccountAndLedger]:
    """Returns every account, and also any user who has ledger rows but no account."""
    rows = db.execute(
        """
        SELECT guild, user, sum(balance), sum(staked), sum(amount), sum(held) FROM (
            SELECT guild, user, balance, staked, 0 AS amount, 0 AS held FROM accounts
            UNION ALL
            SELECT guild, user, 0, 0, sum(amount), sum(held) FROM ledger GROUP BY guild, user
        ) GROUP BY guild, user
        """
    )
    return [AccountAndLedger(*row) for row in rows]


def stakes(db: Connection, guild: int) -> dict[int, int]:
    query = "SELECT user, staked FROM accounts WHERE guild = ? AND staked"
    return dict(db.execute(query, (guild,)))


def opened_at(db: Connection, guild: int, user: int) -> float | None:
    query = "SELECT at FROM ledger WHERE guild = ? AND user = ? ORDER BY id LIMIT 1"
    row = db.execute(query, (guild, user)).fetchone()
    return row[0] if row else None


def add(db: Connection, guild: int, user: int, name: str, username: str) -> None:
    query = "INSERT INTO accounts (guild, user, name, username) VALUES (?, ?, ?, ?)"
    db.execute(query, (guild, user, name, username))


def set_names(db: Connection, guild: int, user: int, name: str, username: str) -> None:
    query = "UPDATE accounts SET name = ?, username = ? WHERE guild = ? AND user = ?"
    db.execute(query, (name, username, guild, user))


def transfer(
    db: Connection,
    guild: int,
    user: int,
    reason: LedgerReason,
    amount: int,
    *,
    at: float,
    held: int = 0,
    number: int | None = None,
    act: int | None = None,
) -> int:
    """Changes the balance by `amount` and the stake by `held`. Returns the new balance."""
    key = (guild, user)
    db.execute(
        "INSERT INTO ledger (guild, user, amount, held, reason, round, at, act)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (*key, amount, held, reason.value, number, at, act),
    )
    db.execute(
        "UPDATE accounts SET balance = balance + ?, staked = staked + ?"
        " WHERE guild = ? AND user = ?",
        (amount, held, *key),
    )
    row = db.execute("SELECT balance FROM accounts WHERE guild = ? AND user = ?", key).fetchone()
    return int(row[0])


def set_last_bet(db: Connection, guild: int, user: int, bet: int) -> None:
    db.execute("UPDATE accounts SET last_bet = ? WHERE guild = ? AND user = ?", (bet, guild, user))


def set_match_ended(db: Connection, guild: int, user: int, at: float) -> None:
    query = "UPDATE accounts SET match_ended_at = ? WHERE guild = ? AND user = ?"
    db.execute(query, (at, guild, user))


def set_last_daily(db: Connection, guild: int, user: int, day: int) -> None:
    db.execute(
        "UPDATE accounts SET last_daily = ? WHERE guild = ? AND user = ?", (day, guild, user)
    )
