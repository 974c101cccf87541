"""The lasting message that `/casino panel` posts. It shows no state, so it is never edited."""

from bot.language import Language
from bot.render import presses
from bot.render.page import Button, Page, Style


def page(tr: Language) -> Page:
    return Page(
        tr("Play blackjack here"),
        tr(
            "**{Play}** takes a seat at this channel's table, and **{Solo}** deals you a hand at "
            "once. The chips are free, and have no value."
        ),
    )


def buttons(tr: Language) -> list[Button]:
    return [
        Button(presses.Sit(solo=False), tr.button("Play"), Style.GO),
        # Translators: To play at a table of one's own.
        Button(presses.Sit(solo=True), tr.button("Solo"), Style.MAIN),
        Button(presses.ClaimDaily(), tr.button("Daily chips")),
        Button(presses.ShowLeaderboard(), tr.button("Leaderboard"), row=1),
        Button(presses.ShowHelp(presses.HelpPage.BASICS), tr.button("Help"), row=1),
    ]
