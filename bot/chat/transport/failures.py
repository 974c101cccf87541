"""The errors that a call to Discord can raise, and which of them are worth a retry."""

import logging
from collections.abc import Iterator

import aiohttp
import discord

CALL_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
RETRY_SECONDS = (1, 2, 5, 15, 30, 60, 120, 300, 600, 1200)
LONGEST_RATE_LIMIT = 30
"""A call that would have to wait longer raises `discord.RateLimited`."""

# Discord resets a token after 1,000 logins in a day, which is one every 86 s.
LONGEST_LOGIN_WAIT = 120

CHANNEL_GONE = {10003, 10004}
MESSAGE_GONE = 10008
THREAD_ARCHIVED = 50083
TOO_OLD_TO_EDIT = 30046
NO_ACCESS = 50001
NO_PERMISSION = 50013
_NOT_ABOUT_FILES = {
    *CHANNEL_GONE,
    MESSAGE_GONE,
    THREAD_ARCHIVED,
    TOO_OLD_TO_EDIT,
    NO_ACCESS,
    10015,  # unknown webhook
    10062,  # unknown interaction
    40060,  # acknowledged already
    50027,  # expired token
    160005,  # locked thread
}
INVALID_BODY = {50035, 50006}


def login_waits() -> Iterator[int]:
    """Yields the seconds to wait after each failure to connect."""
    wait = 1
    while True:
        yield wait
        wait = min(2 * wait, LONGEST_LOGIN_WAIT)


def code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_transient(error: BaseException) -> bool:
    """True if a retry may work. Repeating a refused call counts towards a ban of the host's IP."""
    return (
        not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429
    )


def uneditable(error: BaseException) -> bool:
    """True if the message can't be edited, although posting a new one may work.

    A long rate limit counts too. It has no error code, and may mean that the message is too old.
    """
    too_long = isinstance(error, discord.RateLimited)
    return too_long or code(error) in (THREAD_ARCHIVED, TOO_OLD_TO_EDIT)


def may_be_due_to_file(error: discord.HTTPException) -> bool:
    """True if Discord may have refused the call because of its attachment."""
    return not is_transient(error) and error.code not in _NOT_ABOUT_FILES


def retry_after(error: BaseException) -> float:
    """Returns the seconds that Discord has asked the bot to wait, or 0."""
    return getattr(error, "retry_after", 0)


def describe(error: BaseException) -> str:
    """Returns one line about a failed call."""
    # aiohttp's messages can hold the address called, and with it an interaction's token.
    detail = "" if isinstance(error, aiohttp.ClientError) else " ".join(str(error).split())[:300]
    return detail or type(error).__name__


def report(log: logging.Logger, what: str, error: BaseException) -> None:
    our_bug = code(error) in INVALID_BODY
    log.log(logging.ERROR if our_bug else logging.WARNING, "%s: %s", what, describe(error))
