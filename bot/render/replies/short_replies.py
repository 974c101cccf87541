"""Short plain-text replies: errors, confirmations, balances and the like."""

from collections.abc import Sequence

from bot.casino.accounts.chips import Purse
from bot.casino.bets import Budget
from bot.casino.table.records import PastRound
from bot.game.record import fingerprint
from bot.language import N_, Language
from bot.render import words
from bot.render.replies.private_events import daily_waiting

APOLOGY = N_("Sorry, something went wrong on my side. Your chips are safe; please try again.")
UNAVAILABLE = N_(
    "I can't save anything right now, so that didn't count and your chips are safe. "
    "Try again in a moment, and tell the bot's host if it keeps happening."
)
SERVERS_ONLY = N_("Blackjack is played in a server. Type `/blackjack` in a channel there.")
# Translators: For a command or a button that the bot doesn't have.
UNKNOWN = N_("I don't know that one any more. Type `/blackjack` for the table, or `/help`.")
TOO_SLOW = N_("I was too slow to open the form. Press that button again.")
SEE_TABLE = N_("Done. The table is on its way.")
STAYS_PUT = N_(
    "The table stays where it is for now, so that boards don't pile up. It is up to date."
)
NO_FILE = N_("Discord refused the round's file. Try `/verify` again later.")
CANCELLED = N_("Nothing changed.")
FORGET = N_(
    "Delete your chips, statistics, practice and history in this server? This can't be undone. "
    "A ban or a break goes on. You lose your place in any tournament, and can't enter it again.\n"
    "You can't play here for the next 24 hours, though `/practice` stays open. "
    "After that you are a new player."
)
FORGOTTEN = N_("Your data in this server is deleted.")
RESET = N_(
    "Start a new season? Every round in play and every tournament is called off, everyone goes "
    "back to the starting chips, and all statistics and rankings are cleared. The channel is "
    "told, with the top three. This can't be undone."
)
NEW_SEASON = N_("A new season has begun. Everyone is back to the starting chips.")
ROLES_CHANGED = N_(
    "Your roles have changed since you asked, so nothing was done. Type the command again."
)
NO_BOTS = N_("Bots don't play. Pick a person.")


def balance(tr: Language, purse: Purse) -> str:
    if purse.staked:
        return tr.plural(
            "You have **{n} chip**, and {staked} more on the table.",
            "You have **{n} chips**, and {staked} more on the table.",
            purse.balance,
            staked=purse.staked,
        )
    sentences = [tr.plural("You have **{n} chip**.", "You have **{n} chips**.", purse.balance)]
    if purse.gift:
        sentences.append(
            tr("You had less than the server's smallest bet, so the house topped you up.")
        )
    if purse.daily:
        sentences.append(daily_waiting(tr, purse.daily))
    return " ".join(sentences)


def bet_range(tr: Language, budget: Budget) -> str:
    # Translators: In the form for a bet, where Discord allows 100 characters. The three numbers
    # may take 40 of them.
    return tr.plural(
        "You have {n} chip. Bets here go from {low} to {high}.",
        "You have {n} chips. Bets here go from {low} to {high}.",
        budget.chips,
        low=budget.settings.min_bet,
        high=budget.settings.max_bet,
    )


def daily(tr: Language, purse: Purse) -> str:
    return tr.plural(
        "Here is today's {n} chip. You now have **{balance}**.",
        "Here are today's {n} chips. You now have **{balance}**.",
        purse.gift,
        balance=purse.balance,
    )


def ask_break(tr: Language, days: int) -> str:
    question = tr.plural(
        "Shut yourself out of blackjack in this server for {n} day?",
        "Shut yourself out of blackjack in this server for {n} days?",
        days,
    )
    terms = tr(
        "Nobody can end that sooner, not even you. You keep your chips, and can finish a hand that "
        "was dealt. A match that you are in is forfeited."
    )
    return f"{question} {terms}"


def break_begun(tr: Language, until: float) -> str:
    return tr("Your break has begun, and ends {date}. Nobody else is told.", date=words.date(until))


def missing_permissions(tr: Language, names: Sequence[str], invite: str | None) -> str:
    needed = words.listed(tr, [f"**{tr.context('permission', name)}**" for name in names])
    if invite:
        return tr(
            "I need {permissions} here, and I'm not a member of this server. Add me: {link}",
            permissions=needed,
            link=f"<{invite}>",
        )
    return tr(
        "I need {permissions} in this channel to run a table. Ask a server manager to allow it.",
        permissions=needed,
    )


def private_thread(tr: Language, bot_id: int) -> str:
    return tr(
        "I'm not in this private thread yet. Send a message here to mention me, {bot}, "
        "which adds me. Then try again.",
        bot=f"<@{bot_id}>",
    )


def verification(tr: Language, past: PastRound, filename: str) -> str:
    return tr(
        "The cards of round {number} were fixed by a secret seed, whose seal "
        "`{seal}` was shown before anyone made a move.\n"
        "This file reveals the seed. Its fingerprint is `{fingerprint}`"
        ", and any edit gives another.\n"
        "The checker comes with this bot's code, so ask the bot's host for a copy. There, "
        "`./run verify {file}` deals the round again, and checks the seal, every card and "
        "every payout.",
        number=str(past.number),
        seal=past.round.shoe.seal,
        fingerprint=fingerprint(past.round, past.number),
        file=filename,
    )
