"""How to play, under this server's settings."""

from collections.abc import Callable, Mapping

from bot.casino.settings import Settings
from bot.game.hand import MAX_HANDS
from bot.game.rules import NATURAL_ODDS
from bot.render import words
from bot.render.page import Button, tabs

HELP_PAGES = ("Basics", "Moves", "Rules", "More")
Mention = Callable[[str], str]


def help_text(
    number: int, settings: Settings, command_ids: Mapping[str, int], privacy_url: str | None
) -> str:
    """Plain text and no embed, since that is where Discord documents a command's mention."""

    def mention(name: str) -> str:
        """Tappable, once Discord has given the commands their ids."""
        return f"</{name}:{command_ids[name]}>" if name in command_ids else f"`/{name}`"

    pages = (
        _basics(settings, mention),
        _moves(settings),
        _rules(settings, mention),
        _more(settings, mention, privacy_url),
    )
    return pages[number]


def help_buttons(number: int) -> list[Button]:
    return tabs("help_page", HELP_PAGES, number)


def _basics(settings: Settings, mention: Mention) -> str:
    wins, per = NATURAL_ODDS[settings.rules.blackjack_pays]
    dealer = "Then the dealer takes cards until they have 17 or more."
    if settings.rules.hits_soft_17:
        dealer = "Then the dealer takes cards until 17 or more, and on a 17 with an ace as 11."
    results = [
        "**Win:** you're closer, or only the dealer goes over. You gain your bet.",
        "**Blackjack:** your first two cards are an ace and a 10, J, Q or K. It beats any other "
        f"21, and gains {100 * wins // per} for 100 bet.",
        "**Push:** a tie. You keep your bet.",
        "**Lose:** the dealer is closer, or you go over 21, a **bust**. Your bet is gone.",
    ]
    return (
        "**How to play blackjack**\n"
        "Get closer to 21 than the dealer, without going over. Cards count their number, J, Q "
        "and K count 10, and an ace 11, or 1 if that's too much.\n"
        f"**Hit** takes a card, and **Stand** stops. {dealer}\n\n"
        + "\n".join(results)
        + f"\n\nTap {mention('blackjack')} to play, for {settings.min_bet:,} chips at first, or "
        "add a `bet`. Friends press **Join**.\n-# The chips are for play, and have no value."
    )


def _moves(settings: Settings) -> str:
    lines = [
        "**Hit** takes another card. **Stand** keeps what you have.",
        "**Double** doubles your bet on your first two cards, for just one more.",
        f"**Split** makes two cards of equal value two hands, for a second bet, up to {MAX_HANDS} "
        "hands. Split aces get one card each, and no split hand is a blackjack.",
    ]
    if settings.rules.surrender:
        lines.append("**Surrender** gives up your first two cards, for half your bet back.")
    lines += [
        "**Insure** is offered when the dealer shows an ace. It stakes half your bet on the dealer "
        "having blackjack, and wins twice that.",
        "\nYou can press a move before your turn, and it is played then.",
    ]
    if settings.hints:
        lines.append("Not sure? Press **Hint**.")
    return "\n".join(lines)


def _rules(settings: Settings, mention: Mention) -> str:
    rules = settings.rules
    house = [
        *words.main_rules(rules),
        *[words.rule("double_after_split", True)] * rules.double_after_split,
        f"bets {settings.min_bet:,} to {settings.max_bet:,}",
        f"{words.duration(settings.turn_seconds)} a move, or you stand",
    ]
    lines = [
        "\n".join(f"- {rule}" for rule in house) + "\n",
        "A hand is **soft** while an ace in it counts 11.",
        "One of the dealer's cards is hidden. If it makes a blackjack, the round ends before you "
        "move, and only your own blackjack pushes.",
        f"Bet a number of chips, `half` or `all`. If you run out, {mention('chips')} tops you up.",
    ]
    return "\n".join(["**Rules here**", *lines])


def _more(settings: Settings, mention: Mention, privacy_url: str | None) -> str:
    commands = {
        "blackjack": "play, `solo` if you like",
        "match": "play for a winner",
        "leave": "leave the table",
        "chips": "count your chips",
        "daily": "collect free chips",
        "practice": "learn, with no chips",
        "chart": "see every best move",
        "review": "see how well you played",
        "stats": "see your record",
        "leaderboard": "see who is ahead",
        "verify": "check a round's deal",
        "break": "shut yourself out for a while",
        "forget": "delete your data",
    }
    if not settings.daily_chips:
        del commands["daily"]
    lines = [f"{mention(name)} {does}" for name, does in commands.items()]
    lines.append(
        "-# Chips can't be bought, cashed out or given away. Trouble? Tell a server manager."
    )
    return "\n".join(lines + [f"-# [Privacy](<{privacy_url}>)"] * bool(privacy_url))
