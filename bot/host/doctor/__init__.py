"""`blackjack-bot doctor`: checks each part of the set-up, and says how to fix any fault.

It doesn't lock the database or log in to the gateway, so it is safe beside a running bot.
"""

import asyncio
import logging
import sys
from collections.abc import Awaitable
from contextlib import suppress
from io import TextIOWrapper
from typing import TypeVar

import discord

from bot.host import exits, network, settings
from bot.host.blocks import duration
from bot.host.doctor import connection_checks, local_checks, sample, server_checks
from bot.host.doctor.report import CheckFailed, Report, ok
from bot.host.exits import SetupError
from bot.host.settings import HostSettings

__all__ = ["doctor"]

TIMEOUT_SECONDS = 20
SECONDS_A_SERVER = 2
T = TypeVar("T")


def doctor(channel: int | None, remove_leftovers: bool) -> int:
    if isinstance(sys.stdout, TextIOWrapper):  # a server's name may not fit the console
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.disable()
    report = Report()
    with suppress(CheckFailed):
        asyncio.run(_check_all(report, channel, remove_leftovers))
    print(report.summary())
    return exits.FAILED if report.faults else exits.OK


async def _check_all(report: Report, channel: int | None, remove_leftovers: bool) -> None:
    with report.checking("Settings") as found:
        given = settings.read()
        database, backups = given.database().absolute(), given.backups()
        given.log_level()
        network.proxy()
        also = "and from" if settings.ENV_FILE.is_file() else "as there is no"
        found.append(ok(f"read from the environment, {also} {settings.ENV_FILE.absolute()}"))
    with suppress(CheckFailed), report.checking("Database") as found:
        found.append(await local_checks.database(database))
    with suppress(CheckFailed), report.checking("Backups") as found:
        found.append(local_checks.backups(database, backups and backups.absolute()))
    with suppress(CheckFailed), report.checking("Dealing") as found:
        found.append(local_checks.dealing())
    await _check_discord(report, given, channel, remove_leftovers)


async def _check_discord(
    report: Report, given: HostSettings, channel: int | None, remove_leftovers: bool
) -> None:
    with report.checking("Network") as found:
        finding, discords_time = await _with_timeout(connection_checks.reach_discord())
        found.append(finding)
    with report.checking("Clock") as found:
        found.append(connection_checks.clock(discords_time))
    async with network.http_client() as client:
        with report.checking("Token") as found:
            if not (token := given.token()):
                raise SetupError(settings.no_token())
            report.hide(token)
            await _with_timeout(client.login(token))
            found.append(ok(f"accepted, for {client.user}"))
        with report.checking("Gateway") as found:
            found.append(await _with_timeout(connection_checks.gateway(client)))
        with report.checking("Portal") as found:
            found += connection_checks.portal(client)
        with report.checking("Commands") as found:
            found.append(await _after_login(server_checks.commands(client)))
        with report.checking("Servers") as found:
            servers = await _after_login(server_checks.fetch_servers(client))
            check = server_checks.servers(client, servers, remove_leftovers)
            found += await _after_login(check, len(servers))
        if channel is not None:
            with report.checking("Channel") as found:
                found.append(await _after_login(sample.try_channel(client, channel)))
        elif servers:
            with report.checking("Permissions") as found:
                found += await _after_login(
                    server_checks.channels_for_play(client, servers), len(servers)
                )


async def _with_timeout(check: Awaitable[T], servers: int = 0) -> T:
    return await asyncio.wait_for(check, TIMEOUT_SECONDS + SECONDS_A_SERVER * servers)


async def _after_login(check: Awaitable[T], servers: int = 0) -> T:
    """Like `_with_timeout`, but reports a long rate limit as a wait, and not as a blocked address.

    A blocked address could not have logged in, so the limit must be that of one call.
    """
    try:
        return await _with_timeout(check, servers)
    except discord.RateLimited as error:
        wait = duration(error.retry_after)
        raise SetupError(f"Discord asks the bot to wait {wait}. Run this again then.") from None
