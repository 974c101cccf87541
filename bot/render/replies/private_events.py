"""The text and buttons for events that only one player is told about."""

from collections.abc import Sequence
from typing import assert_never

from bot.casino import events
from bot.casino.events import PrivateEvent
from bot.casino.table.model import Table
from bot.game import Move, Round
from bot.game.hand import INSURANCE_MOVES
from bot.language import Language
from bot.render import presses, words
from bot.render.page import Button, Style


def lines(tr: Language, happened: Sequence[PrivateEvent]) -> list[str]:
    return [_line(tr, event) for event in happened]


def buttons(tr: Language, happened: Sequence[PrivateEvent], number: int) -> list[Button]:
    """Returns the buttons to offer. `number` is the round in which the events happened."""
    leave = Button(presses.LeaveNextRounds(number), tr.button("Leave"))
    for event in happened:
        if isinstance(event, events.Queued):
            return [Button(presses.PlaySoloFromQueue(event.bet), play_solo(tr), Style.GO), leave]
    return [leave] if any(isinstance(event, events.SeatKept) for event in happened) else []


def play_solo(tr: Language) -> str:
    """Returns the button's label in the player's own language, since it is never on a board."""
    return tr.context("button", "Play solo")


def daily_waiting(tr: Language, chips: int) -> str:
    return tr.plural(
        "`/daily` gives you {n} free chip today.", "`/daily` gives you {n} free chips today.", chips
    )


def move_taken(tr: Language, table: Table, user: int, move: Move) -> str:
    """Returns the text that replaces a hint once one of its buttons has been pressed."""
    dealt, made = table.in_play, words.move(tr, move)
    if dealt is None or (seat := dealt.index_of(user)) is None:
        return tr("**{move}** is played.", move=made)
    round_ = dealt.round
    if dealt.seats[seat].early_move:
        return tr(
            "**{move}** will be played when your turn comes. Press another move to change it.",
            move=made,
        )
    if _turn_is_to_come(round_, seat) and move not in INSURANCE_MOVES:
        return tr("**{move}** is withdrawn. Choose again with the table's buttons.", move=made)
    if seat in round_.to_act:
        return tr(
            "**{move}** is played. You have {hand}: go on with the table's buttons.",
            move=made,
            hand=words.against(tr, round_.hand_in_play(seat).cards, round_.upcard),
        )
    return tr("**{move}** is played.", move=made)


def _turn_is_to_come(round_: Round, seat: int) -> bool:
    return round_.turn is not None and round_.turn.seat < seat


def _line(tr: Language, event: PrivateEvent) -> str:
    match event:
        case events.ToppedUp(balance):
            return tr(
                "You had less than the smallest bet, so the house topped you up to {balance}.",
                balance=balance,
            )
        case events.DailyWaiting(chips):
            return daily_waiting(tr, chips)
        case events.BetLowered(usual, bet):
            return tr(
                "Your last bet, {usual}, is above the limit now, so you're in for {bet}. "
                "**{Change_bet}** or `/blackjack bet:` sets another for the next deal.",
                usual=usual,
                bet=bet,
            )
        case events.BetAtLimit(bet, is_lowest=True):
            return tr("You bet {bet}, which is the smallest bet here.", bet=bet)
        case events.BetAtLimit(bet):
            return tr("You bet {bet}, which is the most that you can.", bet=bet)
        case events.NextBetSet(bet):
            return tr(
                "The cards are out, so your bet of {bet} is for the next round that you play.",
                bet=bet,
            )
        case events.LuckTooLate():
            return tr("The cards are out, so that luck word wasn't taken. Give it before a deal.")
        case events.Queued(place, bet):
            return tr(
                "You're number {place} in the queue, with a bet of {bet}. **{Leave}** takes "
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
        case events.BackAfterTimeout():
            return tr(
                "You ran out of time, so your hand stands. Press **{Join}** for the next round."
            )
        case events.Left():
            return _left(tr, event)
        case events.WentSolo():
            return tr("You've left the shared table to play solo. **{Join}** there takes you back.")
        case events.StayedSolo():
            return tr(
                "This round is solo, like your last one here. To play with the others, type "
                "`/blackjack solo:False` when it is over."
            )
        case events.SecretBet(bet, is_dealt=True):
            return tr.plural(
                "You bet {n} match chip, and the cards are out.",
                "You bet {n} match chips, and the cards are out.",
                bet,
            )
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
    assert_never(event)


def _left(tr: Language, left: events.Left) -> str:
    if left.plays_on:
        return tr(
            "You won't be dealt in again. This round's cards are out, so play them or `/leave`."
        )
    sentences = [tr("You've left the table.")]
    if left.stood:
        sentences.append(tr("Your hand stands, and is settled as usual."))
    if left.refund:
        sentences.append(tr("Your bet of {bet} is back with you.", bet=left.refund))
    return " ".join(sentences)
