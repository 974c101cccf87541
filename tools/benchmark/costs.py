"""What a move can't do without, measured bare: a durable commit, and a picture."""

import random
import sqlite3
import statistics
import time
from contextlib import closing

from bot.render import picture
from tools.sample_scenes import busy_table


def commit_seconds(folder, times, pause):
    """Paced like the clicks, since a disk that has been idle answers differently."""
    took = []
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as db:
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE counter (n); INSERT INTO counter VALUES (0)"
        )
        for _ in range(times):
            time.sleep(pause)
            began = time.perf_counter()
            db.execute("UPDATE counter SET n = n + 1")
            took.append(time.perf_counter() - began)
    return statistics.median(took)


def full_table_picture(times):
    """The median CPU seconds and the most bytes, with new names and cards each time."""
    chance, took, sizes = random.Random(0), [], []
    for _ in range(times):
        view = busy_table(chance, 7)
        began = time.process_time()
        sizes.append(len(picture.draw(view)))
        took.append(time.process_time() - began)
    return statistics.median(took), max(sizes)
