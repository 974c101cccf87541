"""The way to Discord: through a proxy if one is set, and with certificates that can be trusted."""

import ssl
from functools import cache
from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
import discord
from yarl import URL

from bot.chat.transport import internals
from bot.host.exits import SetupError


def proxy() -> str | None:
    given = getproxies().get("https")
    if not given or proxy_bypass(URL(internals.api_url()).host or ""):
        return None
    address = given if "://" in given else f"http://{given}"
    try:
        url = URL(address)
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        # Without its value, which may hold a password.
        raise SetupError(
            "HTTPS_PROXY must look like http://host:port, or http://user:password@host:port with "
            "any signs in the password percent-encoded. A SOCKS proxy won't do."
        )
    return address


@cache
def certificates() -> ssl.SSLContext:
    """The system's, and certifi's, since Python from python.org has none on a Mac."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def client_options() -> dict[str, Any]:
    """For one client, which closes the connector with itself."""
    return {"proxy": proxy(), "connector": aiohttp.TCPConnector(limit=0, ssl=certificates())}


def plain_client() -> discord.Client:
    """For a few calls. Without the gateway, it disturbs no running bot and uses up no login."""
    return discord.Client(intents=discord.Intents(guilds=True), **client_options())


def unreachable(error: BaseException | None) -> str:
    if isinstance(error, discord.GatewayNotFound):
        error = error.__cause__ or error
    match error:
        case aiohttp.ClientConnectorCertificateError():
            cause = getattr(error.certificate_error, "verify_message", "not valid")
            return (
                f"Can't reach Discord (its certificate isn't trusted: {cause}). Check this "
                "computer's date. If your network inspects traffic, set SSL_CERT_FILE to the "
                "file of its root certificate."
            )
        case aiohttp.ClientHttpProxyError():
            return f"Can't reach Discord (the proxy answered {error.status}). Check HTTPS_PROXY."
        case aiohttp.ClientProxyConnectionError():
            return "Can't reach Discord (the proxy doesn't answer). Check HTTPS_PROXY."
        case discord.HTTPException():
            cause = f"HTTP {error.status}"  # its text can be a whole web page
        case None:
            cause = "it closed the connection"
        case _:
            cause = " ".join(str(error).split())[:200] or type(error).__name__
    return f"Can't reach Discord ({cause}). Check the network, and discordstatus.com."
