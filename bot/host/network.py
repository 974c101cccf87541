"""Network settings for reaching Discord: the proxy, if any, and the trusted certificates."""

import re
import ssl
from functools import cache
from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
import discord
from yarl import URL

from bot.chat.transport import failures, internals
from bot.host.blocks import Blocked, BlockWatch, blocked_message
from bot.host.exits import SetupError

_CREDENTIALS = re.compile(r"//\S*@")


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
        # The message leaves out the value, which may hold a password.
        raise SetupError(
            "HTTPS_PROXY must look like http://host:port, or http://user:password@host:port with "
            "any signs in the password percent-encoded. A SOCKS proxy won't do."
        )
    return address


@cache
def certificates() -> ssl.SSLContext:
    """Trusts the system's certificates and certifi's. Python from python.org has none on a Mac."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def client_options(watch: BlockWatch) -> dict[str, Any]:
    """Returns options for one client only, because closing a client also closes its connector."""
    return {
        "proxy": proxy(),
        "connector": aiohttp.TCPConnector(limit=0, ssl=certificates()),
        "http_trace": watch,
    }


def http_client() -> discord.Client:
    """Returns a client for HTTP calls only.

    It doesn't log in to the gateway, so it neither disturbs a running bot nor counts toward the
    daily logins.
    """
    return discord.Client(
        intents=discord.Intents(guilds=True),
        max_ratelimit_timeout=failures.LONGEST_RATE_LIMIT,
        **client_options(BlockWatch()),
    )


def unreachable(error: BaseException | None) -> str:
    """Returns a line that tells the host why Discord can't be reached, and what to check."""
    if isinstance(error, discord.GatewayNotFound):
        error = error.__cause__ or error
    match error:
        case Blocked():
            return str(error)
        case discord.RateLimited():
            return blocked_message(error.retry_after)
        case discord.HTTPException() if error.code and not failures.is_transient(error):
            return f"Discord refused a call ({failures.describe(error)}). If that lasts, report it."
        case aiohttp.WSServerHandshakeError():
            return (
                f"Can't reach Discord (its gateway answered HTTP {error.status}). Check "
                "discordstatus.com, and that your network or provider allows WebSockets."
            )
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
        case aiohttp.ClientResponseError():  # its text has the proxy's address, with the password
            return "Can't reach Discord (the answer wasn't HTTP). Check HTTPS_PROXY, if it is set."
        case discord.HTTPException():
            cause = f"HTTP {error.status}"  # its text can be a whole web page
        case TimeoutError():
            cause = "no answer came in time"
        case None:
            cause = "it closed the connection"
        case _:
            cause = (
                " ".join(_CREDENTIALS.sub("//", str(error)).split())[:200] or type(error).__name__
            )
    return f"Can't reach Discord ({cause}). Check the network, and discordstatus.com."
