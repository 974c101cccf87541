import asyncio
import threading

import pytest

from bot.store import Database, Unavailable, servers
from bot.store.file import files


@pytest.fixture
async def database(tmp_path):
    async with Database.open(tmp_path / "blackjack.db") as opened:
        yield opened


def next_round(db):
    return servers.next_round(db, 1)


async def test_a_new_file_is_created_with_a_durable_journal(database):
    def pragmas(db):
        names = ["journal_mode", "synchronous", "user_version"]
        return [db.execute(f"PRAGMA {name}").fetchone()[0] for name in names]

    assert await database.transact(pragmas) == ["wal", 2, len(files.migrations())]


async def test_a_failed_transaction_keeps_nothing_whatever_runs_beside_it(database):
    works = [next_round, lambda db: next_round(db) / 0] * 20
    results = await asyncio.gather(*map(database.transact, works), return_exceptions=True)
    assert results[::2] == list(range(1, 21))


async def test_a_cancelled_caller_leaves_no_transaction_half_done(database):
    def two_steps(db):
        next_round(db)
        caller.cancel()
        next_round(db)

    caller = asyncio.create_task(database.transact(two_steps))
    await asyncio.wait([caller])
    assert caller.cancelled()
    assert await database.transact(next_round) == 3


async def test_a_migration_is_applied_once_and_whole_or_not_at_all(tmp_path, monkeypatch):
    async def open_with(script):
        monkeypatch.setattr(files, "migrations", lambda: [*released, script])
        async with Database.open(tmp_path / "blackjack.db") as database:
            return await database.transact(next_round)

    released = files.migrations()
    with pytest.raises(files.StoreError):
        await open_with("CREATE TABLE extra (x); SELECT nonsense;")
    assert [await open_with("CREATE TABLE extra (x);") for _ in range(2)] == [1, 2]


async def test_transactions_that_queue_up_share_a_commit_and_return_only_after_it(database):
    statements = []
    await database.transact(lambda db: db.set_trace_callback(statements.append))
    statements.clear()

    async def commits_before_return():
        await database.transact(next_round)
        return statements.count("COMMIT")

    assert await asyncio.gather(*(commits_before_return() for _ in range(5))) == [1] * 5


async def test_when_a_shared_commit_fails_every_caller_is_told_and_nothing_is_kept(database):
    def fill_the_disk(db):
        db.execute("PRAGMA max_page_count = 1")
        servers.set_options(db, 2, {"filler": "x" * 100_000})

    callers = asyncio.gather(
        *map(database.transact, [next_round, fill_the_disk]), return_exceptions=True
    )
    assert [type(result) for result in await callers] == [Unavailable] * 2
    assert await database.transact(next_round) == 1


async def test_a_commit_reaches_the_drive_on_macos_too(tmp_path):
    async with Database.open(tmp_path / "blackjack.db") as database:
        setting = await database.transact(lambda db: db.execute("PRAGMA fullfsync").fetchall())
    assert setting == [(1,)]


async def test_the_event_loop_runs_during_long_work_and_other_transactions_wait(database):
    began, may_end = threading.Event(), threading.Event()

    def long_work(db):
        began.set()
        assert may_end.wait(30)
        return next_round(db)

    first = asyncio.create_task(database.transact_in_thread(long_work))
    await asyncio.to_thread(began.wait, 30)
    second = asyncio.create_task(database.transact(next_round))
    await asyncio.sleep(0.01)
    may_end.set()
    assert await asyncio.gather(first, second) == [1, 2]


async def test_long_work_that_raises_changes_nothing(database):
    with pytest.raises(ZeroDivisionError):
        await database.transact_in_thread(lambda db: next_round(db) / 0)
    assert await database.transact(next_round) == 1
