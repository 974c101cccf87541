"""The table that the benchmark prints."""

import math
import os
import platform
import re
import sqlite3
import sys
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

MIB = 2**20


class Row(NamedTuple):
    measure: str
    figure: str


def ms(seconds):
    return "unanswered" if math.isinf(seconds) else f"{seconds * 1000:,.2f} ms"


def mib(size):
    return f"{size / MIB:,.1f} MiB"


def ratio(measure, seconds, base):
    return Row(measure, f"{seconds / base:.2f}× ({ms(seconds)} against {ms(base)})")


def markdown(rows):
    lines = [f"| {measure} | {figure} |" for measure, figure in rows]
    return "\n".join(["| Measure | Figure |", "|---|---|", *lines])


def hardware():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return (
        f"{len(os.sched_getaffinity(0))} cores ({model[1] if model else platform.machine()}), "
        f"shared by the bot and the driver; {memory / 2**30:.0f} GiB; {platform.system()}; "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"discord.py {version('discord.py')}."
    )


def progress(line):
    print(line, file=sys.stderr, flush=True)
