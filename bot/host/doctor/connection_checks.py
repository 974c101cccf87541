"""Checks that the bot can reach Discord and log in, and that Discord will send it commands."""

import time
from email.utils import parsedate_to_datetime

import aiohttp
import discord

from bot.chat.transport import internals
from bot.host import connection, network
from bot.host.blocks import BlockWatch, duration
from bot.host.doctor.report import Finding, fault, note, ok

CLOCK_TOLERANCE_SECONDS = 60
MANY_LOGINS = 100
"""A healthy bot logs in a few times a day."""
HELLO_OPCODE = 10


async def reach_discord() -> tuple[Finding, float | None]:
    """Makes a call that needs no token. Also returns Discord's time, if its answer has one."""
    watch = BlockWatch()
    options = network.client_options(watch)
    async with (
        aiohttp.ClientSession(connector=options["connector"], trace_configs=[watch]) as session,
        session.get(f"{internals.api_url()}/gateway", proxy=options["proxy"]) as answer,
    ):
        if not answer.ok or answer.content_type != "application/json":
            raise discord.HTTPException(answer, None)
        date = answer.headers.get("Date")
    route = " through the proxy" if options["proxy"] else ""
    finding = ok(f"Discord answers{route}, and its certificate is trusted")
    return finding, parsedate_to_datetime(date).timestamp() if date else None


def clock(discords_time: float | None) -> Finding:
    if discords_time is None:
        return note("not checked, as Discord's answer had no date")
    ahead = time.time() - discords_time
    if abs(ahead) < CLOCK_TOLERANCE_SECONDS:
        return ok(f"within {CLOCK_TOLERANCE_SECONDS} s of Discord's")
    return fault(
        f"{abs(ahead):,.0f} s {'ahead of' if ahead > 0 else 'behind'} Discord's, and days, bans "
        "and breaks go by it. Let this computer set its time automatically."
    )


async def gateway(client: discord.Client) -> Finding:
    """Opens the connection by which commands arrive, and waits for its greeting."""
    shards, url, logins = await internals.fetch_gateway(client)
    async with await internals.open_socket(client, url) as socket:
        greeting = await socket.receive()
    if greeting.type is not aiohttp.WSMsgType.TEXT or greeting.json()["op"] != HELLO_OPCODE:
        raise ConnectionError("its gateway hung up")
    left = f"{logins['remaining']:,} of the day's {logins['total']:,} logins are left"
    cause = "Look for a copy of the bot that keeps crashing and restarting, and stop it."
    if logins["remaining"] < shards:
        wait = duration(logins["reset_after"] / 1000)
        return fault(f"{left}. Wait {wait}, or Discord will reset the token. {cause}")
    if logins["total"] - logins["remaining"] > MANY_LOGINS * shards:
        return note(f"only {left}, and then Discord resets the token. {cause}")
    return ok(f"it answers, and {left}")


def portal(client: discord.Client) -> list[Finding]:
    """Checks the application's settings in Discord's developer portal."""
    application, found = client.application, []
    assert application
    if application.interactions_endpoint_url:
        found.append(fault(connection.ENDPOINT_URL))
    if application.bot_require_code_grant:
        found.append(fault("the invite link can't work. Turn off Bot, Requires OAuth2 Code Grant."))
    if application.bot_public:
        found.append(
            note(
                "Public Bot is on, so anyone can add the bot to their own server. To keep it "
                "yours, set Installation, Install Link to None, and then turn off Bot, Public Bot."
            )
        )
    return found or [ok("commands reach the bot, and only you can add it to a server")]
