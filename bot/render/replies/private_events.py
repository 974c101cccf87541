"""What a player is told in private, beside the board."""

from typing import assert_never

from bot.casino import events
from bot.casino.events import Aside
from bot.casino.table.model import Table
from bot.game import Move, Round
from bot.game.hand import INSURANCE_MOVES
from bot.language import Language
from bot.render import words
from bot.render.page import Button, Style


def told(tr: Language, said: tuple[Aside, ...]) -> list[str]:
    return [_line(tr, aside) for aside in said]


def buttons(tr: Language, said: tuple[Aside, ...]) -> list[Button]:
    for aside in said:
        if isinstance(aside, events.InLine):
            solo = Button("solo", play_solo(tr), Style.GO, extra=aside.bet)
            return [solo, Button("quit", tr.button("Leave"))]
    if any(isinstance(aside, events.SeatKept) for aside in said):
        return [Button("quit", tr.button("Leave"))]
    return []


def play_solo(tr: Language) -> str:
    """No board has this button, so it is in the player's own language."""
    return tr.context("button", "Play solo")


def move_taken(tr: Language, table: Table, user: int, move: Move) -> str:
    """In place of a hint whose button was pressed."""
    sitter, round_, made = table.dealt_to(user), table.live_round, words.move(tr, move)
    if sitter and sitter.early:
        return tr(
            "**{move}** will be played when your turn comes. Press another move to change it.",
            move=made,
        )
    if (
        sitter
        and round_
        and _turn_is_to_come(round_, table.seats.index(sitter))
        and move not in INSURANCE_MOVES
    ):
        return tr("**{move}** is withdrawn. Choose again with the table's buttons.", move=made)
    if sitter and round_ and (seat := table.seats.index(sitter)) in round_.to_act:
        return tr(
            "**{move}** is played. You have {hand}: go on with the table's buttons.",
            move=made,
            hand=words.against(tr, round_.hand_in_play(seat).cards, round_.upcard),
        )
    return tr("**{move}** is played.", move=made)


def _turn_is_to_come(round_: Round, seat: int) -> bool:
    return round_.turn is not None and round_.turn.seat < seat


def _line(tr: Language, aside: Aside) -> str:
    match aside:
        case events.ToppedUp(balance):
            return tr(
                "You had less than the smallest bet, so the house topped you up to {balance}.",
                balance=balance,
            )
        case events.BetLowered(usual, bet, by_limit=True):
            return tr(
                "Your last bet, {usual}, is above the limit now, so you're in for {bet}. "
                "**{Change_bet}** or `/blackjack bet:` sets another for the next deal.",
                usual=usual,
                bet=bet,
            )
        case events.BetLowered(usual, bet):
            return tr(
                "Your last bet, {usual}, is more than you have, so you're in for {bet}. "
                "**{Change_bet}** or `/blackjack bet:` sets another for the next deal.",
                usual=usual,
                bet=bet,
            )
        case events.NextBet(bet):
            return tr(
                "The cards are out, so your bet of {bet} is for the next round that you play.",
                bet=bet,
            )
        case events.LuckTooLate():
            return tr("The cards are out, so that luck word wasn't taken. Give it before a deal.")
        case events.InLine(place, bet):
            return tr(
                "You're number {place} in line for a seat, with a bet of {bet}. **{Leave}** takes "
                "it back. **{play_solo}** deals it now, at a table of your own.",
                place=place,
                bet=bet,
                play_solo=play_solo(tr),
            )
        case events.SeatKept(bet):
            return tr(
                "Your seat is kept: you'll bet {bet} in every round while others play too, "
                "until you press **{Leave}** or run out of time.",
                bet=bet,
            )
        case events.TimedOut():
            return tr(
                "You ran out of time, so your hand stands. Press **{Join}** for the next round."
            )
        case events.Left():
            return _left(tr, aside)
        case events.WentSolo():
            return tr("You've left the shared table to play solo. **{Join}** there takes you back.")
        case events.SecretBet(bet):
            return tr.plural(
                "You bet {n} match chip. It's secret, and can be changed, until the deal.",
                "You bet {n} match chips. It's secret, and can be changed, until the deal.",
                bet,
            )
        case events.BetTooEarly():
            return tr("You're signed up for a match. Bets and luck words come once it has started.")
        case events.MatchLength(rounds):
            return tr.plural(
                "This channel already has a match, of {n} round, and you're in it.",
                "This channel already has a match, of {n} rounds, and you're in it.",
                rounds,
            )
        case events.Forfeited():
            return tr("You've forfeited the match. Your own chips weren't touched.")
    assert_never(aside)


def _left(tr: Language, left: events.Left) -> str:
    if left.plays_on:
        return tr(
            "You won't be dealt in again. This round's cards are out, so play them or `/leave`."
        )
    said = [tr("You've left the table.")]
    if left.stood:
        said.append(tr("Your hand stands, and is settled as usual."))
    if left.refund:
        said.append(tr("Your bet of {bet} is back with you.", bet=left.refund))
    return " ".join(said)
