"""The one-line answers."""

from collections.abc import Sequence

from bot.casino.chips import Budget, Purse
from bot.casino.formats import PastRound
from bot.game.record import fingerprint
from bot.render import words

APOLOGY = "Sorry, something went wrong on my side. Your chips are safe; please try again."
UNAVAILABLE = (
    "I can't save anything right now, so that didn't count and your chips are safe. "
    "Try again in a moment, and tell the bot's host if it keeps happening."
)
SERVERS_ONLY = "Blackjack is played in a server. Type `/blackjack` in a channel there."
UNKNOWN = "I don't know that one any more. Type `/blackjack` for the table, or `/help`."
TOO_SLOW = "I was too slow to open the form. Press that button again."
SEE_TABLE = "Done. The table is on its way."
STAYS_PUT = "The table stays where it is for now, so that boards don't pile up. It is up to date."
CANCELLED = "Nothing changed."
FORGET = (
    "Delete your chips, statistics, practice and history in this server? This can't be undone. "
    "A ban or a break goes on.\n"
    "If you come back within a day, you get the top-up in place of the starting chips, and no "
    "`/daily`. That day's play isn't ranked, and you keep no more than the starting chips from it."
)
FORGOTTEN = "Your data in this server is deleted."
RESET = (
    "Start a new season? Every round in play is called off, everyone goes back to the starting "
    "chips, and all statistics and rankings are cleared. The channel is told, with the top three. "
    "This can't be undone."
)
NEW_SEASON = "A new season has begun. Everyone is back to the starting chips."
ROLES_CHANGED = (
    "Your roles have changed since you asked, so nothing was done. Type the command again."
)
NO_BOTS = "Bots don't play. Pick a person."


def balance(purse: Purse) -> str:
    staked = f", and {purse.staked:,} more on the table" if purse.staked else ""
    gift = " You had run out, so the house topped you up." if purse.gift else ""
    return f"You have **{words.chips(purse.balance)}**{staked}.{gift}"


def bet_range(budget: Budget) -> str:
    """Under the bet form's label, where Discord allows 100 characters."""
    limits = f"{budget.settings.min_bet:,} to {budget.settings.max_bet:,}"
    return f"You have {words.chips(budget.chips)}. Bets here go from {limits}."


def daily(purse: Purse) -> str:
    return f"Here are today's {words.chips(purse.gift)}. You now have **{purse.balance:,}**."


def ask_break(days: int) -> str:
    return (
        f"Shut yourself out of blackjack in this server for {words.count(days, 'day')}? Nobody can "
        "end that sooner, not even you. You keep your chips, and can finish a hand that was dealt. "
        "A match that you are in is forfeited."
    )


def break_begun(until: float) -> str:
    return f"Your break has begun, and ends {words.date(until)}. Nobody else is told."


def missing_permissions(names: Sequence[str], invite: str | None) -> str:
    needed = words.listed([f"**{name}**" for name in names])
    if invite:
        return f"I need {needed} here, and I'm not a member of this server. Add me: <{invite}>"
    return f"I need {needed} in this channel to run a table. Ask a server manager to allow it."


def private_thread(bot_id: int) -> str:
    return (
        f"I'm not in this private thread yet. Send a message here to mention me, <@{bot_id}>, "
        "which adds me. Then try again."
    )


def verification(past: PastRound, filename: str) -> str:
    return (
        f"The cards of round {past.number} were fixed by a secret seed, whose seal "
        f"`{past.round.shoe.seal}` was shown before anyone made a move.\n"
        f"This file reveals the seed. Its fingerprint is `{fingerprint(past.round, past.number)}`"
        ", and any edit gives another.\n"
        "The checker comes with this bot's code, so ask the bot's host for a copy. There, "
        f"`./run verify {filename}` deals the round again, and checks the seal, every card and "
        "every payout."
    )
