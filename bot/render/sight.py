"""A table as players may see it. The board's fields and its picture are both made from this."""

from bot.casino.table import Table
from bot.game import Hand, Move, Phase, Round, payouts, score
from bot.game.scoring import is_natural
from bot.render import words
from bot.render.scene import HandScene, Scene, SeatScene


def scene_of(table: Table) -> Scene:
    motto = f"Blackjack pays {table.settings.rules.blackjack_pays}"
    round_ = table.round
    seats = tuple(_seat(table, n) for n in range(len(table.seats)))
    if round_ is None:
        return Scene((), "", seats, "Place your bets", motto)
    if not round_.over:
        banner = "Insurance?" if round_.phase is Phase.INSURANCE else ""
        return Scene((round_.upcard, None), "", seats, banner, motto)
    total = "blackjack" if is_natural(round_.dealer) else words.total(round_.dealer)
    total = f"bust {total}" if score(round_.dealer).bust else total
    return Scene(round_.dealer, total, seats, "", motto)


def _seat(table: Table, n: int) -> SeatScene:
    (_, name, username), round_ = table.seats[n].player, table.round
    if round_ is None:
        return SeatScene(name, username, (HandScene((), "", table.seats[n].bet),))
    seat = round_.seats[n]
    hands = tuple(_hand(round_, hand, round_.turn == (n, at)) for at, hand in enumerate(seat.hands))
    insured = seat.insurance or 0
    net = payouts.insurance_payout(insured, round_.dealer) - insured if round_.over else None
    return SeatScene(name, username, hands, n in round_.to_act, insured, net)


def _hand(round_: Round, hand: Hand, in_play: bool) -> HandScene:
    outcome, net = None, None
    if round_.over or hand.score.bust or hand.ended_by is Move.SURRENDER:
        outcome = payouts.outcome(hand, round_.dealer_shown)
    if round_.over:
        net = payouts.payout(hand, round_.dealer, round_.rules) - hand.stake
    return HandScene(hand.cards, words.hand_total(hand), hand.stake, in_play, outcome, net)
