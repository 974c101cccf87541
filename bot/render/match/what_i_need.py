"""What a player needs to finish ahead, in a match's last round."""

from bot.casino.matches.what_i_need import NeededToWin
from bot.language import Language
from bot.render import words
from bot.render.page import EmbedColour, Page


def what_i_need_page(tr: Language, outlook: NeededToWin) -> Page:
    rival = words.bold(tr, outlook.rival)
    wins, pushes, loses = (_need(tr, need, outlook.stack) for need in outlook.needs)
    if len(set(outlook.needs)) == 1:
        # Translators: Here and in the next, each placeholder but {name} is advice such as
        # "don't lose".
        ways = tr(
            "To finish ahead of {name}:\nTheir hand is already decided: {need}.",
            name=rival,
            need=wins,
        )
    else:
        ways = tr(
            "To finish ahead of {name}:\n"
            "If they win: {on_win}.\nIf they push: {on_push}.\nIf they lose: {on_loss}.",
            name=rival,
            on_win=wins,
            on_push=pushes,
            on_loss=loses,
        )
    text = f"{_gap(tr, outlook, rival)} {_bets(tr, outlook, rival)}\n\n{ways}"
    footer = "" if outlook.only_rival else tr("Someone else may still pass you both.")
    return Page(tr("What you need"), text, footer=footer, colour=EmbedColour.GOLD)


def _gap(tr: Language, outlook: NeededToWin, rival: str) -> str:
    gap = outlook.rival_stack - outlook.stack
    if gap > 0:
        return tr("{name} leads you by {chips}.", name=rival, chips=gap)
    if gap < 0:
        return tr("You lead {name} by {chips}.", name=rival, chips=-gap)
    return tr("You and {name} are level.", name=rival)


def _bets(tr: Language, outlook: NeededToWin, rival: str) -> str:
    known = {"stack": outlook.stack, "name": rival, "theirs": outlook.rival_stake}
    if outlook.stake is None:
        return tr(
            "You have {stack}. Bets are secret, so suppose that {name} bets {theirs}.", **known
        )
    return tr(
        "You have bet {bet} of your {stack}, and {name} {theirs}.", bet=outlook.stake, **known
    )


def _need(tr: Language, net: int, stack: int) -> str:
    if net > stack:
        return tr("win **{chips}** or more (more than you can bet)", chips=net)
    if net > 0:
        return tr("win **{chips}** or more", chips=net)
    if -net >= stack:
        return tr("you are ahead whatever you do")
    return tr("lose no more than **{chips}**", chips=-net) if net else tr("don't lose")
