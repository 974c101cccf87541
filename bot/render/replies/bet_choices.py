"""Asks a player to choose a bet, when their usual one doesn't fit. Nothing has been staked."""

from bot.casino.refusals import ChooseBet
from bot.language import Language
from bot.render import presses
from bot.render.page import Button, Style
from bot.render.replies.private_events import daily_waiting


def question(tr: Language, refusal: ChooseBet) -> str:
    figures = {"usual": refusal.usual, "chips": refusal.chips, "low": refusal.low}
    if refusal.usual < refusal.low:
        why = tr("The smallest bet here is now {low}, and your last was {usual}.", **figures)
    elif refusal.top_up:
        why = tr(
            "You're out of chips, so the house tops you up to {chips} with your next bet. "
            "Your last bet was {usual}.",
            **figures,
        )
    else:
        why = tr("Your last bet was {usual}, and you have only {chips} to bet.", **figures)
    ask = tr("That bet wasn't placed. Choose a bet below, or type one with `/blackjack bet:`.")
    daily = daily_waiting(tr, refusal.daily) if refusal.daily else ""
    return "\n".join(filter(None, [f"{why} {ask}", daily]))


def buttons(tr: Language, refusal: ChooseBet) -> list[Button]:
    """Offers the smallest bet and, if they are below the usual one, two shares of the chips."""
    most = min(refusal.usual, refusal.high)
    shares = [bet for bet in (refusal.chips // 4, refusal.chips // 2) if refusal.low < bet <= most]
    return [
        Button(presses.OfferedBet(bet, refusal.offer), tr.number(bet), Style.MAIN)
        for bet in (refusal.low, *shares)
    ]


def taken(tr: Language, chips: int) -> str:
    return tr("You bet {bet}.", bet=chips)
