"""The pages of /help, which explain the game under the rules of the channel or of a match."""

from collections.abc import Callable, Mapping

from bot.casino.learning.channel_rules import ChannelRules, RulesOf
from bot.casino.settings import Settings
from bot.game.hand import MAX_HANDS
from bot.game.rules import NATURAL_ODDS
from bot.language import N_, NP_, Language
from bot.language.bets import share_words
from bot.match.match import MIN_BET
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
    "tournament": N_("{command} compete at your own pace"),
    "leave": N_("{command} leave the table"),
    "daily": N_("{command} collect free chips"),
    "practice": N_("{command} learn, with no chips"),
    "chart": N_("{command} see every best move"),
    "review": N_("{command} see how well you played"),
    "stats": N_("{command} see your record"),
    "leaderboard": N_("{command} see who is ahead"),
    "break": N_("{command} shut yourself out for a while"),
    "forget": N_("{command} delete your data"),
}
_NOT_THE_USUAL = {
    RulesOf.MATCH: N_("A match is on in this channel, and these are its rules."),
    RulesOf.TOURNAMENT: N_("You are in this channel's tournament, and these are its rules."),
}
_TITLES = {
    RulesOf.MATCH: N_("**Rules of this match**"),
    RulesOf.TOURNAMENT: N_("**Rules of this tournament**"),
}
Mention = Callable[[str], str]


def help_text(
    tr: Language,
    number: int,
    here: ChannelRules,
    command_ids: Mapping[str, int],
    privacy_url: str | None,
) -> str:
    """Returns a page as plain text. Discord doesn't promise that mentions work in an embed."""

    def mention(name: str) -> str:
        """Returns a link that can be tapped, or plain text until Discord has given the ids."""
        return f"</{name}:{command_ids[name]}>" if name in command_ids else f"`/{name}`"

    pages = (
        _basics(tr, here, mention),
        _moves(tr, here),
        _rules(tr, here, mention),
        _more(tr, here.settings, mention, privacy_url),
    )
    return "\n".join(pages[number])


def help_buttons(tr: Language, shown: HelpPage) -> list[Button]:
    return tabs(
        {ShowHelp(page): tr.context("button", HELP_PAGES[page]) for page in HelpPage},
        ShowHelp(shown),
    )


def _basics(tr: Language, here: ChannelRules, mention: Mention) -> list[str]:
    settings = here.settings
    wins, per = NATURAL_ODDS[settings.rules.blackjack_pays]
    dealer = tr("Then the dealer takes cards until they have 17 or more.")
    if settings.rules.hits_soft_17:
        dealer = tr("Then the dealer takes cards until 17 or more, and on a 17 with an ace as 11.")
    return [
        # Translators: This page, down to "The chips are for play", should fit one phone screen.
        tr("**How to play blackjack**"),
        tr(
            "Get closer to 21 than the dealer, without going over. J, Q and K count 10, and an ace "
            "11, or 1 if need be."
        ),
        f"{tr('**{Hit}** takes a card, and **{Stand}** stops.')} {dealer}",
        tr("**Win:** you're closer, or only the dealer goes over. You gain your bet."),
        tr(
            "**Blackjack:** your first two cards are an ace and a 10, J, Q or K. It beats any "
            "other 21, and gains {gain} for 100 bet.",
            gain=100 * wins // per,
        ),
        tr("**Push:** a tie. You keep your bet."),
        tr("**Lose:** the dealer is closer, or you go over 21, a **bust**. Your bet is gone.")
        + "\n",
        tr(_NOT_THE_USUAL[here.rules_of])
        if here.rules_of in _NOT_THE_USUAL
        else _how_to_start(tr, settings, mention),
        _other_ways_to_play(tr, settings, mention),
        "-# " + tr("The chips are for play, and have no value."),
    ]


def _how_to_start(tr: Language, settings: Settings, mention: Mention) -> str:
    # Translators: {n} is a new player's bet.
    return tr.plural(
        "Tap {command} to play, for {n} chip at first, or add a `bet`. Friends press **{Join}**.",
        "Tap {command} to play, for {n} chips at first, or add a `bet`. Friends press **{Join}**.",
        settings.min_bet,
        command=mention("blackjack"),
    )


def _other_ways_to_play(tr: Language, settings: Settings, mention: Mention) -> str:
    match = mention("match")
    if not settings.daily_chips:
        return tr("Play alone with `/blackjack solo:True`, or try a {match}.", match=match)
    # Translators: {match} and {daily} are the commands /match and /daily.
    return tr(
        "Play alone with `/blackjack solo:True`, try a {match}, or get {daily} chips.",
        match=match,
        daily=mention("daily"),
    )


def _moves(tr: Language, here: ChannelRules) -> list[str]:
    settings = here.settings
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
    if here.rules_of in _NOT_THE_USUAL:
        lines.append(f"-# {tr(_NOT_THE_USUAL[here.rules_of])}")
    return lines


def _rules(tr: Language, here: ChannelRules, mention: Mention) -> list[str]:
    settings = here.settings
    bets = tr("Bet a number of chips, `{half}` or `{all}`.", **share_words(tr))
    if here.rules_of in _TITLES:
        title, limits = tr(_TITLES[here.rules_of]), house_rules.rule(tr, "min_bet", MIN_BET)
    else:
        title, limits = tr("**Rules here**"), house_rules.limits(tr, settings)
        if settings.top_up:
            bets += " " + tr("If you run out, {command} tops you up.", command=mention("chips"))
    listed = house_rules.main_rules(tr, settings.rules)
    if settings.rules.double_after_split:
        listed.append(house_rules.rule(tr, "double_after_split", True))
    listed.append(limits)
    clock = []
    if here.rules_of is not RulesOf.TOURNAMENT:
        listed.append(house_rules.turn(tr, settings.turn_seconds))
        clock.append(tr("If your time runs out, you stand."))
    return [
        title,
        "".join(f"- {rule}\n" for rule in listed),
        *clock,
        tr("A hand is **soft** while an ace in it counts 11."),
        tr(
            "One of the dealer's cards is hidden. If it makes a blackjack, the round ends before "
            "you move, and only your own blackjack pushes."
        ),
        bets,
        tr("After a solo round you stay solo, until you press **{Join}** or add `solo:False`."),
    ]


def _more(tr: Language, settings: Settings, mention: Mention, privacy_url: str | None) -> list[str]:
    lines = [
        tr(does, command=mention(name))
        for name, does in _COMMANDS.items()
        if name != "daily" or settings.daily_chips
    ]
    fairness = tr(
        "Note a board's **seal** before the deal, and afterwards {command} can prove that no card "
        "was swapped. A **luck word**, as in `/blackjack luck:clover`, stirs the cards so the bot "
        "can't pick them.",
        command=mention("verify"),
    )
    lines.append(f"\n{fairness}")
    terms = tr("Chips can't be bought, cashed out or given away. Trouble? Tell a server manager.")
    lines.append(f"-# {terms}")
    if privacy_url:
        lines.append(f"-# [{tr('Privacy')}](<{privacy_url}>)")
    return lines
