"""Balances and their ledger. `transfer` is the only way in which chips move."""

from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import totals


class Reason(StrEnum):
    WELCOME = "welcome"
    DAILY = "daily"
    TOP_UP = "top-up"
    GRANT = "grant"
    TAKE = "take"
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


def find(db: Connection, guild: int, user: int) -> Account | None:
    apply_reset(db, guild, user)
    query = f"SELECT {', '.join(Account._fields)} FROM accounts WHERE guild = ? AND user = ?"
    row = db.execute(query, (guild, user)).fetchone()
    return Account(*row) if row else None


def apply_reset(db: Connection, guild: int, user: int) -> None:
    """If a reset is under way and has not reached this account and its totals, it does so now."""
    due = db.execute(
        "SELECT act, at, chips - balance FROM resets CROSS JOIN accounts USING (guild)"
        " WHERE guild = ? AND user = ? AND act IS NOT last_reset",
        (guild, user),
    ).fetchone()
    if due is None:
        return
    act, at, amount = due
    transfer(db, guild, user, Reason.SEASON, amount, at=at, act=act)
    db.execute(
        "UPDATE accounts SET last_bet = NULL, last_daily = NULL, last_reset = ?"
        " WHERE guild = ? AND user = ?",
        (act, guild, user),
    )
    totals.delete_user(db, guild, user)


def stakes(db: Connection, guild: int) -> dict[int, int]:
    query = "SELECT user, staked FROM accounts WHERE guild = ? AND staked"
    return dict(db.execute(query, (guild,)))


def opened_at(db: Connection, guild: int, user: int) -> float | None:
    query = "SELECT at FROM ledger WHERE guild = ? AND user = ? ORDER BY id LIMIT 1"
    row = db.execute(query, (guild, user)).fetchone()
    return row[0] if row else None


def add(db: Connection, guild: int, user: int, name: str, username: str) -> None:
    """An empty account, which a reset that is under way will pass over."""
    db.execute(
        "INSERT INTO accounts (guild, user, name, username, last_reset)"
        " VALUES (?1, ?2, ?3, ?4, (SELECT act FROM resets WHERE guild = ?1))",
        (guild, user, name, username),
    )


def set_names(db: Connection, guild: int, user: int, name: str, username: str) -> None:
    query = "UPDATE accounts SET name = ?, username = ? WHERE guild = ? AND user = ?"
    db.execute(query, (name, username, guild, user))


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


def set_match_ended(db: Connection, guild: int, user: int, at: float) -> None:
    query = "UPDATE accounts SET match_ended_at = ? WHERE guild = ? AND user = ?"
    db.execute(query, (at, guild, user))


def set_last_daily(db: Connection, guild: int, user: int, day: int) -> None:
    db.execute(
        "UPDATE accounts SET last_daily = ? WHERE guild = ? AND user = ?", (day, guild, user)
    )
