"""`blackjack-bot doctor`: checks each part of the set-up, and says how to fix any fault.

It takes no lock and opens no gateway, so it is safe beside a running bot.
"""

import asyncio
import logging
import sys
from io import TextIOWrapper

from bot.host import exits
from bot.host.doctor import discord_checks, local_checks
from bot.host.doctor.report import Report

__all__ = ["doctor"]


def doctor(channel: int | None, remove_leftovers: bool) -> int:
    if isinstance(sys.stdout, TextIOWrapper):  # a server's name may not fit the console
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.getLogger("discord").setLevel(logging.CRITICAL)
    report = Report()
    token = local_checks.check(report)
    asyncio.run(discord_checks.check(report, token, channel, remove_leftovers))
    print(report.summary())
    return exits.FAILED if report.faults else exits.OK
