"""`blackjack-bot backup`, `restore` and `check`."""

import os
import sys
from pathlib import Path

from bot.casino.admin.audit import audit
from bot.host import exits, settings
from bot.store import StoreError
from bot.store.file import copies, dated


def backup(target: Path) -> int:
    database = settings.read().database()
    try:
        if os.path.lexists(target):
            raise StoreError(f"{target} exists already. Give the backup a new name.")
        copies.back_up(database, target)
    except StoreError as error:
        print(error, file=sys.stderr)
        return exits.FAILED
    print(f"Copied {database} to {target}.")
    return exits.OK


def restore(source: Path) -> int:
    database = settings.read().database()
    try:
        old_folder = copies.restore(source, database, dated.today())
        accounts, problems = audit(database)
    except StoreError as error:
        print(error, file=sys.stderr)
        return exits.FAILED
    advice = "You can start the bot."
    if problems:
        advice = "Its chips don't add up, as `blackjack-bot check` shows, so try an older backup."
    print(f"Restored {source} to {database}, with {accounts:,} account(s). {advice}")
    if old_folder:
        print(f"The earlier database is in {old_folder}. Delete it when you no longer need it.")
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
        advice = "Stop the bot, and restore a backup with `blackjack-bot restore FILE`."
        print(f"{database} has {len(problems):,} problem(s). {advice}")
        return exits.FAILED
    print(f"{database} is sound, and its {accounts:,} account(s) agree with the ledger.")
    return exits.OK
