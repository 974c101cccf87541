"""The pages of /help, which explain the game under this server's settings."""

from collections.abc import Callable, Mapping

from bot.casino.settings import Settings
from bot.game.hand import MAX_HANDS
from bot.game.rules import NATURAL_ODDS
from bot.language import N_, NP_, Language
from bot.language.bets import share_words
from bot.render import house_rules
from bot.render.page import Button, tabs
from bot.render.presses import HelpPage, ShowHelp

HELP_PAGES = (
    # Translators: The four pages of /help. They share one row of a phone, of about 22 letters.
    NP_("button", "Basics"),
    NP_("button", "Moves"),
    NP_("button", "Rules"),
    NP_("button", "More"),
)
_COMMANDS = {
    # Translators: A list of commands, a line each.
    "blackjack": N_("{command} play, `solo` if you like"),
    "match": N_("{command} play for a winner"),
    "leave": N_("{command} leave the table"),
    "chips": N_("{command} count your chips"),
    "daily": N_("{command} collect free chips"),
    "practice": N_("{command} learn, with no chips"),
    "chart": N_("{command} see every best move"),
    "review": N_("{command} see how well you played"),
    "stats": N_("{command} see your record"),
    "leaderboard": N_("{command} see who is ahead"),
    "verify": N_("{command} check a round's deal"),
    "break": N_("{command} shut yourself out for a while"),
    "forget": N_("{command} delete your data"),
}
Mention = Callable[[str], str]


def help_text(
    tr: Language,
    number: int,
    settings: Settings,
    command_ids: Mapping[str, int],
    privacy_url: str | None,
) -> str:
    """Returns a page as plain text. Discord doesn't promise that mentions work in an embed."""

    def mention(name: str) -> str:
        """Returns a link that can be tapped, or plain text until Discord has given the ids."""
        return f"</{name}:{command_ids[name]}>" if name in command_ids else f"`/{name}`"

    pages = (
        _basics(tr, settings, mention),
        _moves(tr, settings),
        _rules(tr, settings, mention),
        _more(tr, settings, mention, privacy_url),
    )
    return "\n".join(pages[number])


def help_buttons(tr: Language, shown: HelpPage) -> list[Button]:
    return tabs(
        {ShowHelp(page): tr.context("button", HELP_PAGES[page]) for page in HelpPage},
        ShowHelp(shown),
    )


def _basics(tr: Language, settings: Settings, mention: Mention) -> list[str]:
    wins, per = NATURAL_ODDS[settings.rules.blackjack_pays]
    dealer = tr("Then the dealer takes cards until they have 17 or more.")
    if settings.rules.hits_soft_17:
        dealer = tr("Then the dealer takes cards until 17 or more, and on a 17 with an ace as 11.")
    return [
        # Translators: This page, down to "The chips are for play", should fit one phone screen.
        tr("**How to play blackjack**"),
        tr(
            "Get closer to 21 than the dealer, without going over. Cards count their number, J, Q "
            "and K count 10, and an ace 11, or 1 if that's too much."
        ),
        f"{tr('**{Hit}** takes a card, and **{Stand}** stops.')} {dealer}\n",
        tr("**Win:** you're closer, or only the dealer goes over. You gain your bet."),
        tr(
            "**Blackjack:** your first two cards are an ace and a 10, J, Q or K. It beats any "
            "other 21, and gains {gain} for 100 bet.",
            gain=100 * wins // per,
        ),
        tr("**Push:** a tie. You keep your bet."),
        tr("**Lose:** the dealer is closer, or you go over 21, a **bust**. Your bet is gone.")
        + "\n",
        # Translators: {n} is a new player's bet.
        tr.plural(
            "Tap {command} to play, for {n} chip at first, or add a `bet`. "
            "Friends press **{Join}**.",
            "Tap {command} to play, for {n} chips at first, or add a `bet`. "
            "Friends press **{Join}**.",
            settings.min_bet,
            command=mention("blackjack"),
        ),
        "-# " + tr("The chips are for play, and have no value."),
    ]


def _moves(tr: Language, settings: Settings) -> list[str]:
    lines = [
        tr("**{Hit}** takes another card. **{Stand}** keeps what you have."),
        tr("**{Double}** doubles your bet on your first two cards, for just one more."),
        # Translators: {most} is 4.
        tr(
            "**{Split}** makes two cards of equal value two hands, for a second bet, up to {most} "
            "hands. Split aces get one card each, and no split hand is a blackjack.",
            most=MAX_HANDS,
        ),
    ]
    if settings.rules.surrender:
        lines.append(tr("**{Surrender}** gives up your first two cards, for half your bet back."))
    lines += [
        tr(
            "**{Insure}** is offered when the dealer shows an ace. It stakes half your bet on the "
            "dealer having blackjack, and wins twice that."
        ),
        "\n"
        + tr(
            "You can press a move before your turn, and it is played then. "
            "Press it again to withdraw it."
        ),
    ]
    if settings.hints:
        lines.append(tr("Not sure? Press **{Hint}**."))
    return lines


def _rules(tr: Language, settings: Settings, mention: Mention) -> list[str]:
    rules = settings.rules
    here = house_rules.main_rules(tr, rules)
    if rules.double_after_split:
        here.append(house_rules.rule(tr, "double_after_split", True))
    here += [house_rules.limits(tr, settings), house_rules.turn(tr, settings.turn_seconds)]
    bets = tr("Bet a number of chips, `{half}` or `{all}`.", **share_words(tr))
    top_up = tr("If you run out, {command} tops you up.", command=mention("chips"))
    return [
        tr("**Rules here**"),
        "".join(f"- {rule}\n" for rule in here),
        tr("If your time runs out, you stand."),
        tr("A hand is **soft** while an ace in it counts 11."),
        tr(
            "One of the dealer's cards is hidden. If it makes a blackjack, the round ends before "
            "you move, and only your own blackjack pushes."
        ),
        f"{bets} {top_up}" if settings.top_up else bets,
    ]


def _more(tr: Language, settings: Settings, mention: Mention, privacy_url: str | None) -> list[str]:
    lines = [
        tr(does, command=mention(name))
        for name, does in _COMMANDS.items()
        if name != "daily" or settings.daily_chips
    ]
    terms = tr("Chips can't be bought, cashed out or given away. Trouble? Tell a server manager.")
    lines.append(f"-# {terms}")
    if privacy_url:
        lines.append(f"-# [{tr('Privacy')}](<{privacy_url}>)")
    return lines
