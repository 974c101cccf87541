"""`blackjack-bot backup` and `blackjack-bot check`."""

import sys
from pathlib import Path

from bot.casino.audit import audit
from bot.host import exits, settings
from bot.store import StoreError, upkeep


def backup(target: Path) -> int:
    database = settings.read().database()
    try:
        upkeep.backup(database, target)
    except StoreError as error:
        print(error, file=sys.stderr)
        return exits.FAILED
    print(f"Copied {database} to {target}.")
    return exits.OK


def check() -> int:
    database = settings.read().database()
    try:
        accounts, problems = audit(database)
    except StoreError as error:
        print(error, file=sys.stderr)
        return exits.FAILED
    if problems:
        print(*problems, sep="\n")
        print(f"{database} has {len(problems):,} problem(s). Keep a copy, and restore a backup.")
        return exits.FAILED
    print(f"{database} is sound, and its {accounts:,} account(s) agree with the ledger.")
    return exits.OK
