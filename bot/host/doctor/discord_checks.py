"""The checks that call Discord: the connection, the bot's application, and its servers."""

import asyncio
import time
from email.utils import parsedate_to_datetime

import aiohttp
import discord

from bot.chat import invite_url
from bot.chat.transport import internals, permissions
from bot.host import connection, network
from bot.host.doctor import sample
from bot.host.doctor.report import Report
from bot.host.exits import SetupError

TIMEOUT_SECONDS = 20
CLOCK_TOLERANCE_SECONDS = 60
MOST_SERVERS = 200


async def check(report: Report, token: str, channel: int | None, remove_leftovers: bool) -> None:
    try:
        await _connection(report)
        if not token:
            return
        async with network.http_client() as client:
            await asyncio.wait_for(client.login(token), TIMEOUT_SECONDS)
            report.ok("Token", f"accepted, for {client.user}")
            assert client.application
            _application(report, client.application)
            await _servers(report, client, client.application.id, remove_leftovers)
            if channel is not None:
                await sample.try_channel(report, client, channel)
    except SetupError as error:
        report.fault("Settings", error)
    except (discord.LoginFailure, *connection.OUTAGES) as error:
        if line := connection.permanent_error_message(error):
            report.fault("Token", line)
        else:
            untrusted = isinstance(error, aiohttp.ClientConnectorCertificateError)
            report.fault("Certificates" if untrusted else "Network", network.unreachable(error))


async def _connection(report: Report) -> None:
    """Checks the network, the certificates and the clock, with a call that carries no token."""
    options = network.client_options()
    async with (
        asyncio.timeout(TIMEOUT_SECONDS),
        aiohttp.ClientSession(connector=options["connector"]) as session,
        session.get(f"{internals.api_url()}/gateway", proxy=options["proxy"]) as answer,
    ):
        date = answer.headers.get("Date")
    route = ", through the proxy" if options["proxy"] else ""
    report.ok("Network", f"Discord answers{route}")
    report.ok("Certificates", "Discord's is trusted")
    if date is None:
        report.note("Clock", "not checked, as Discord's answer had no date")
    elif (
        abs(ahead := time.time() - parsedate_to_datetime(date).timestamp())
        < CLOCK_TOLERANCE_SECONDS
    ):
        report.ok("Clock", f"within {CLOCK_TOLERANCE_SECONDS} s of Discord's")
    else:
        report.fault(
            "Clock",
            f"{abs(ahead):,.0f} s {'ahead of' if ahead > 0 else 'behind'} Discord's, and days, "
            "bans and breaks go by it. Let this computer set its time automatically.",
        )


def _application(report: Report, application: discord.AppInfo) -> None:
    if application.bot_public:
        report.note(
            "Public Bot",
            "on, so anyone can add the bot to their own server. To keep it yours, in the portal "
            "set Installation, Install Link to None, and then turn off Bot, Public Bot.",
        )
    else:
        report.ok("Public Bot", "off, so only you can add the bot to a server")
    if application.bot_require_code_grant:
        advice = "In the portal, turn off Bot, Requires OAuth2 Code Grant."
        report.fault("Invite link", f"it can't work. {advice}")
    if application.interactions_endpoint_url:
        report.fault("Interactions URL", connection.ENDPOINT_URL)
    else:
        report.ok("Interactions URL", "none, so commands reach the bot")


async def _servers(report: Report, client: discord.Client, application: int, remove: bool) -> None:
    servers = await internals.fetch_servers(client, MOST_SERVERS)
    invite = f"Open {invite_url(application)}"
    if not servers:
        report.fault("Servers", f"the bot is in none. {invite}")
        return
    some = f"{len(servers)} server(s)"
    if len(servers) == MOST_SERVERS:
        some = f"the first {some}"
    faults, tree = report.faults, discord.app_commands.CommandTree(client)
    for server in servers:
        guild = discord.Object(int(server["id"]))
        try:
            found = await tree.fetch_commands(guild=guild)
        except discord.Forbidden:
            report.fault("Commands", f"{server['name']!r} doesn't allow the bot any. {invite}")
            continue
        if not found:
            continue
        names = ", ".join(f"/{command.name}" for command in found)
        if remove:
            await tree.sync(guild=guild)  # the tree is empty, so this removes them all
            report.ok("Commands", f"removed {names} from {server['name']!r}")
        else:
            report.fault(
                "Commands",
                f"another program left {names} in {server['name']!r}, where they show twice or do "
                "nothing. Run this again with --remove-leftovers.",
            )
    if report.faults == faults:
        report.ok("Commands", f"none is doubled, in {some}")
    incomplete = [
        (s["name"], lacks) for s in servers if (lacks := _lacking(s.get("permissions", 0)))
    ]
    for name, lacks in incomplete:
        advice = f"{invite} again, unless the channels for play allow that: --channel tells."
        report.note("Permissions", f"in {name!r} the bot lacks {lacks}. {advice}")
    if not incomplete:
        report.ok("Permissions", f"the bot's roles have all it needs, in {some}")


def _lacking(granted: str | int) -> str:
    has = discord.Permissions(int(granted))
    return "" if has.administrator else sample.names(permissions.NEEDED & ~has)
