"""Balances and their ledger. `transfer` is the only way in which chips move."""

from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple


class Reason(StrEnum):
    WELCOME = "welcome"
    DAILY = "daily"
    TOP_UP = "top-up"
    GRANT = "grant"
    TAKE = "take"
    SEASON = "season"
    UNRANKED = "unranked"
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
    unranked_until: float | None = None


def find(db: Connection, guild: int, user: int) -> Account | None:
    row = db.execute(
        "SELECT name, balance, staked, last_bet, last_daily, username, unranked_until FROM accounts"
        " WHERE guild = ? AND user = ?",
        (guild, user),
    ).fetchone()
    return Account(*row) if row else None


def balances(db: Connection, guild: int) -> dict[int, int]:
    return dict(db.execute("SELECT user, balance FROM accounts WHERE guild = ?", (guild,)))


def stakes(db: Connection, guild: int) -> dict[int, int]:
    query = "SELECT user, staked FROM accounts WHERE guild = ? AND staked"
    return dict(db.execute(query, (guild,)))


def opened_at(db: Connection, guild: int, user: int) -> float | None:
    query = "SELECT at FROM ledger WHERE guild = ? AND user = ? ORDER BY id LIMIT 1"
    row = db.execute(query, (guild, user)).fetchone()
    return row[0] if row else None


def granted(db: Connection, guild: int, user: int) -> int:
    """What managers have given, less what they have taken."""
    query = "SELECT sum(amount) FROM ledger WHERE guild = ? AND user = ? AND reason IN (?, ?)"
    return db.execute(query, (guild, user, Reason.GRANT, Reason.TAKE)).fetchone()[0] or 0


def anyone(db: Connection, guild: int) -> int | None:
    row = db.execute("SELECT user FROM accounts WHERE guild = ? LIMIT 1", (guild,)).fetchone()
    return row[0] if row else None


def set_names(db: Connection, guild: int, user: int, name: str, username: str) -> None:
    """Open the account, empty, if there is none."""
    db.execute(
        "INSERT INTO accounts (guild, user, name, username) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (guild, user) DO UPDATE SET name = ?3, username = ?4",
        (guild, user, name, username),
    )


def transfer(
    db: Connection,
    guild: int,
    user: int,
    reason: Reason,
    amount: int,
    *,
    at: float,
    held: int = 0,
    number: int | None = None,
    act: int | None = None,
) -> int:
    """Change the balance by `amount` and the chips staked by `held`. Gives the new balance."""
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


def set_unranked(db: Connection, guild: int, user: int, until: float | None) -> None:
    query = "UPDATE accounts SET unranked_until = ? WHERE guild = ? AND user = ?"
    db.execute(query, (until, guild, user))


def start_even(db: Connection, guild: int) -> None:
    db.execute(
        "UPDATE accounts SET last_bet = NULL, last_daily = NULL, unranked_until = NULL"
        " WHERE guild = ?",
        (guild,),
    )


def set_last_daily(db: Connection, guild: int, user: int, day: int) -> None:
    db.execute(
        "UPDATE accounts SET last_daily = ? WHERE guild = ? AND user = ?", (day, guild, user)
    )


def delete(db: Connection, guild: int, user: int) -> None:
    db.execute("DELETE FROM ledger WHERE guild = ? AND user = ?", (guild, user))
    db.execute("DELETE FROM accounts WHERE guild = ? AND user = ?", (guild, user))
