"""How a call to Discord fails."""

import logging

import aiohttp
import discord

CALL_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

CHANNEL_GONE = {10003, 10004}
MESSAGE_GONE = 10008
THREAD_ARCHIVED = 50083
TOO_OLD_TO_EDIT = 30046
FILE_REFUSED = {50013, 40005, 50045}
INVALID_BODY = {50035, 50006}


def code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def passing(error: BaseException) -> bool:
    """Worth trying again. Repeating a refused call counts towards a ban of the host's address."""
    return (
        not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429
    )


def report(log: logging.Logger, what: str, error: BaseException) -> None:
    # aiohttp's messages can hold the address called, and with it an interaction's token.
    detail = type(error).__name__ if isinstance(error, aiohttp.ClientError) else str(error)
    our_bug = code(error) in INVALID_BODY
    log.log(logging.ERROR if our_bug else logging.WARNING, "%s: %s", what, detail[:300])
