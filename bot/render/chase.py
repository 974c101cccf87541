"""What a player needs to finish ahead, in a match's last round."""

from bot.casino.match_betting import Chase
from bot.render import words
from bot.render.page import Colour, Page


def chase_page(chase: Chase) -> Page:
    rival, gap = words.bold(chase.rival), chase.rival_stack - chase.stack
    if gap:
        ahead = f"{rival} leads you" if gap > 0 else f"You lead {rival}"
        lines = [f"{ahead} by {abs(gap):,}."]
    else:
        lines = [f"You and {rival} are level."]
    if chase.stake is None:
        lines.append(
            f"You have {chase.stack:,}. Bets are secret, so suppose that {rival} bets "
            f"{chase.rival_stake:,}."
        )
    else:
        lines.append(
            f"You have bet {chase.stake:,} of your {chase.stack:,}, and {rival} "
            f"{chase.rival_stake:,}."
        )
    wins, pushes, loses = (_need(need, chase.stack) for need in chase.needs)
    if len(set(chase.needs)) == 1:
        ways = f"Their hand is already decided: {wins}."
    else:
        ways = f"If they win: {wins}.\nIf they push: {pushes}.\nIf they lose: {loses}."
    text = f"{' '.join(lines)}\n\nTo finish ahead of {rival}:\n{ways}"
    footer = "" if chase.only_rival else "Someone else may still pass you both."
    return Page("What you need", text, footer=footer, colour=Colour.GOLD)


def _need(net: int, stack: int) -> str:
    if net > 0:
        return f"win **{net:,}** or more" + " (more than you can bet)" * (net > stack)
    if -net >= stack:
        return "you are ahead whatever you do"
    return f"lose no more than **{-net:,}**" if net else "don't lose"
