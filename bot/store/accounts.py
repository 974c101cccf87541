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
    """A reset that is under way reaches the account now, if it has not yet."""
    row = db.execute(
        "SELECT name, balance, staked, last_bet, last_daily, username, unranked_until,"
        " act IS NOT NULL AND act IS NOT last_reset"
        " FROM accounts LEFT JOIN resets USING (guild) WHERE guild = ? AND user = ?",
        (guild, user),
    ).fetchone()
    if row is None:
        return None
    account, due = Account(*row[:-1]), row[-1]
    return _reset(db, guild, user, account) if due else account


def _reset(db: Connection, guild: int, user: int, account: Account) -> Account:
    act, at, chips = db.execute(
        "SELECT act, at, chips FROM resets WHERE guild = ?", (guild,)
    ).fetchone()
    transfer(db, guild, user, Reason.SEASON, chips - account.balance, at=at, act=act)
    db.execute(
        "UPDATE accounts SET last_bet = NULL, last_daily = NULL, unranked_until = NULL,"
        " last_reset = ? WHERE guild = ? AND user = ?",
        (act, guild, user),
    )
    totals.delete_user(db, guild, user)
    return Account(account.name, chips, account.staked, username=account.username)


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


def set_names(db: Connection, guild: int, user: int, name: str, username: str) -> None:
    """Open the account, empty, if there is none."""
    db.execute(
        "INSERT INTO accounts (guild, user, name, username, last_reset)"
        " VALUES (?1, ?2, ?3, ?4, (SELECT act FROM resets WHERE guild = ?1))"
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


def set_last_daily(db: Connection, guild: int, user: int, day: int) -> None:
    db.execute(
        "UPDATE accounts SET last_daily = ? WHERE guild = ? AND user = ?", (day, guild, user)
    )
