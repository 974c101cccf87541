"""A first start in a terminal: from no token to a running bot."""

import asyncio
import sys
from getpass import getpass

import discord

from bot.chat import invite_url
from bot.host import connection, network, settings, signals
from bot.host.envfile import save_token
from bot.host.exits import SetupError

STEPS = """\
The bot needs a token from Discord. Getting one takes about two minutes:

  1. Open https://discord.com/developers/applications and press New Application.
  2. Give it a name, then open Bot in the menu. No intent needs to be turned on.
  3. Press Reset Token, and copy the token.

To play without Discord first, press Ctrl-C and run `./run demo` or `blackjack-bot demo`.
"""


def welcome() -> str:
    """Asks for a token until Discord accepts one, then saves it and returns it."""
    _say(STEPS)
    while True:
        try:
            token = settings.clean_token(_ask())
            if token:
                application_id = asyncio.run(_application_id(token))
                break
        except EOFError:
            raise SetupError(f"\n{settings.no_token()}") from None
        except SetupError as error:
            _say(str(error))
    place = settings.ENV_FILE.absolute()
    try:
        save_token(place, token)
        _say(f"The token works, and is saved in {place}. Keep that file to yourself.")
    except OSError as error:
        _say(f"The token works for this run, but can't be saved in {place} ({error.strerror}).")
    _say(f"\nOpen this link to add the bot to your server:\n\n  {invite_url(application_id)}\n")
    _say("Then type /blackjack in a channel. The bot is starting; Ctrl-C stops it.\n")
    return token


def _ask() -> str:
    signals.interrupt()  # so that getpass turns the terminal's echo back on
    try:
        return getpass("Paste the token and press Enter (it won't show): ")
    finally:
        signals.exit_at_once()


async def _application_id(token: str) -> int:
    """Logs in without the gateway, so the check doesn't count towards the daily logins."""
    try:
        async with network.http_client() as client:
            await client.login(token)
            assert client.application_id
            return client.application_id
    except (discord.LoginFailure, *connection.OUTAGES) as error:
        if connection.permanent_error_message(error):
            raise SetupError(
                "Discord rejected that token. Use the one under Bot, not the client secret or "
                "the public key; only the newest one works."
            ) from None
        raise SetupError(f"{network.unreachable(error)} Then try again.") from None


def _say(text: str) -> None:
    print(text, file=sys.stderr)
