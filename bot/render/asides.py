"""What a player is told in private, beside the board."""

from typing import assert_never

from bot.casino import asides
from bot.casino.asides import Aside
from bot.casino.table import Table
from bot.game import Move
from bot.render import words
from bot.render.page import Button, Style


def told(said: tuple[Aside, ...]) -> list[str]:
    return [_line(aside) for aside in said]


def buttons(said: tuple[Aside, ...]) -> list[Button]:
    if any(isinstance(aside, asides.InLine) for aside in said):
        return [Button("solo", "Play solo", Style.GO), Button("quit", "Leave")]
    if any(isinstance(aside, asides.SeatKept) for aside in said):
        return [Button("quit", "Leave")]
    return []


def move_taken(table: Table, user: int, move: Move) -> str:
    """In place of a hint whose button was pressed."""
    sitter, round_, made = table.dealt_to(user), table.live_round, f"**{words.MOVES[move]}**"
    if sitter and sitter.early:
        return f"{made} will be played when your turn comes. Press another move to change it."
    if sitter and round_ and (seat := table.seats.index(sitter)) in round_.to_act:
        hand = words.against(round_.hand_in_play(seat).cards, round_.upcard)
        return f"{made} is played. You have {hand}: go on with the table's buttons."
    return f"{made} is played."


def _line(aside: Aside) -> str:
    match aside:
        case asides.ToppedUp(balance):
            return f"You were out of chips, so the house topped you up to {balance:,}."
        case asides.Unranked(until, most_kept):
            return (
                "You used `/forget` less than a day ago. `/daily`, `/stats` and the rankings start "
                f"again for you {words.countdown(until)}. Of what you win before that, you "
                f"keep {words.chips(most_kept)} at most."
            )
        case asides.BetLowered(usual, bet, by_limit):
            why = "is above the limit now" if by_limit else "is more than you have"
            return (
                f"Your last bet, {usual:,}, {why}, so you're in for {bet:,}. "
                "**Change bet** or `/blackjack bet:` sets another for the next deal."
            )
        case asides.NextBet(bet):
            return f"The cards are out, so your bet of {bet:,} is for the next round that you play."
        case asides.LuckTooLate():
            return "The cards are out, so that luck word wasn't taken. Give it before a deal."
        case asides.InLine(place, bet):
            return (
                f"You're number {place} in line for a seat, with a bet of {bet:,}. **Leave** takes "
                "it back. **Play solo** deals it now, at a table of your own."
            )
        case asides.SeatKept(bet):
            return (
                f"Your seat is kept: you'll bet {bet:,} in every round while others play too, "
                "until you press **Leave** or run out of time."
            )
        case asides.TimedOut():
            return "You ran out of time, so your hand stands. Press **Join** for the next round."
        case asides.Left():
            return _left(aside)
        case asides.WentSolo():
            return "You've left the shared table to play solo. **Join** there takes you back."
        case asides.SecretBet(bet):
            return f"You bet {bet:,} match chips. It's secret, and can be changed, until the deal."
        case asides.BetTooEarly():
            return "You're signed up for a match. Bets and luck words come once it has started."
        case asides.MatchLength(rounds):
            return f"This channel already has a match, of {rounds} rounds, and you're in it."
        case asides.Forfeited():
            return "You've forfeited the match. Your own chips weren't touched."
    assert_never(aside)


def _left(left: asides.Left) -> str:
    if left.plays_on:
        return "You won't be dealt in again. This round's cards are out, so play them or `/leave`."
    said = ["You've left the table."]
    if left.stood:
        said.append("Your hand stands, and is settled as usual.")
    if left.refund:
        said.append(f"Your bet of {left.refund:,} is back with you.")
    return " ".join(said)
