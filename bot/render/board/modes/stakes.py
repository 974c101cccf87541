"""What the boards of a match and of a tournament share, as both bet from a stack of their own."""

from collections.abc import Callable

from bot.language import Language
from bot.match.match import MIN_BET
from bot.render.page import Button, Style
from bot.render.presses import Press

BETS = (50, 100, 250, 500)


def buttons(tr: Language, bet: Callable[[int | None], Press], form: Press) -> list[Button]:
    """`bet` makes the press for a number of chips, or for the whole stack if given None."""
    return [
        *(Button(bet(chips), f"{chips}", Style.MAIN) for chips in BETS),
        Button(bet(None), tr.button("All in"), Style.DANGER),
        Button(form, tr.button("Other bet"), row=1),
    ]


def limits(tr: Language) -> str:
    return tr.plural("under {n} chip, you're out", "under {n} chips, you're out", MIN_BET)


def number_for_verify(tr: Language, number: int) -> str:
    # Translators: {number} counts all the rounds of the server.
    return tr("no. {number} for /verify", number=str(number))
