"""How to play, and this server's settings."""

from bot.casino.settings import Settings
from bot.render import words
from bot.render.page import Page


def help_page(settings: Settings, privacy_url: str | None) -> Page:
    rules = settings.rules
    moves = [
        "**Hit** takes a card. **Stand** stops.",
        "**Double** doubles your bet, for one more card.",
        "**Split** makes a pair two hands, for a second bet.",
    ]
    if rules.surrender:
        moves.append("**Surrender** gives up, for half your bet back.")
    moves.append("**Insure** is a side bet that the dealer has blackjack.")
    moves.append("Press a move before your turn, and it is played then.")
    if settings.hints:
        moves.append("Not sure? Press **Hint**.")
    house = [
        *words.main_rules(rules),
        words.rule("double_after_split", rules.double_after_split),
        words.rule("surrender", rules.surrender),
        f"bets {settings.min_bet:,} to {settings.max_bet:,}",
        f"{words.duration(settings.turn_seconds)} a move",
    ]
    more = "`/match` `/chips` `/daily` `/stats` `/leaderboard` `/review` `/verify` `/leave`"
    return Page(
        "How to play blackjack",
        "Type `/blackjack` to sit down (`solo:True` to play alone); friends press **Join**. "
        "Get closer to 21 than the dealer, without going over. J, Q and K count 10, and an ace "
        "11 (a “soft” hand) or 1.",
        (
            ("Your turn", "\n".join(moves)),
            ("Rules here", " · ".join(house)),
            ("More", f"{more} · [Privacy]({privacy_url})" if privacy_url else more),
        ),
        "Play chips only: they have no value, and can't be bought, cashed out or given away. "
        "/forget deletes your data. Trouble? Tell a server manager.",
    )


def settings_page(settings: Settings, changed: set[str]) -> Page:
    lines = [
        f"`{name}` {_value(value)}" + (" ← set" if name in changed else "")
        for name, value in settings.options().items()
    ]
    footer = (
        "A dealt round or a match keeps the settings it began with, but hints change at once."
        if changed
        else "To change one, give it as an option: /casino settings decks:2"
    )
    return Page("Casino settings", "\n".join(lines), footer=footer)


def _value(value: bool | int | str) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:,}" if isinstance(value, int) else value
