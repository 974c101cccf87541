"""Makes a table's view, and so decides what players may see of it."""

from bot.casino.table import Decided, Lobby, Result, Sitter, Table
from bot.game import Card, Hand, Move, Phase, Round, payouts
from bot.game.hand import INSURANCE_MOVES
from bot.game.scoring import is_natural
from bot.render.view import (
    Drew,
    HandView,
    LastMove,
    Peeked,
    SeatView,
    Split,
    Stage,
    Stood,
    Surrendered,
    TableView,
    Total,
    WaitingView,
)


def view_of(table: Table, deadline: float | None) -> TableView:
    """`deadline` is the Unix time for the countdown, or None on a result."""
    round_, phase = table.round, table.phase
    result = phase if isinstance(phase, Result) else None
    dealer, dealer_total = _dealer(round_)
    return TableView(
        number=table.number,
        stage=_stage(table),
        settings=table.settings,
        seal=table.shoe.seal,
        cards_left=len((round_.shoe if round_ else table.shoe).cards),
        dealer=dealer,
        dealer_total=dealer_total,
        seats=tuple([_seat(sitter, round_, n) for n, sitter in enumerate(table.seats)]),
        waiting=tuple([WaitingView(sitter.player, sitter.bet) for sitter in table.waiting]),
        missing=table.missing if table.in_lobby else (),
        last_call=isinstance(phase, Lobby) and phase.last_call,
        last_move=_last_move(table, round_) if round_ else None,
        legal_moves=round_.legal_moves(round_.to_act[0]) if round_ and not round_.over else (),
        deadline=deadline,
        next_seal=result.next_shoe.seal if result and result.next_shoe != table.shoe else None,
        closed=result.closed if result else None,
    )


def _stage(table: Table) -> Stage:
    if table.finished:
        return Stage.RESULT
    if table.round is None:
        return Stage.LOBBY
    return Stage.INSURANCE if table.round.phase is Phase.INSURANCE else Stage.PLAY


def _dealer(round_: Round | None) -> tuple[tuple[Card | None, ...], Total | None]:
    if round_ is None:
        return (), None
    if not round_.over:
        return (round_.upcard, None), None
    return round_.dealer, Total.of(round_.dealer, is_natural(round_.dealer))


def _seat(sitter: Sitter, round_: Round | None, n: int) -> SeatView:
    if round_ is None:
        return SeatView(sitter.player, (HandView((), None, sitter.bet),), luck=sitter.luck)
    seat = round_.seats[n]
    hands = [_hand(round_, hand, round_.turn == (n, at)) for at, hand in enumerate(seat.hands)]
    insured = seat.insurance or 0
    net = payouts.insurance_payout(insured, round_.dealer) - insured if round_.over else None
    return SeatView(
        player=sitter.player,
        hands=tuple(hands),
        to_act=n in round_.to_act,
        insurance=insured,
        insurance_net=net,
        luck=sitter.luck,
        away=sitter.away,
        balance=sitter.balance,
    )


def _hand(round_: Round, hand: Hand, in_play: bool) -> HandView:
    total, outcome, net = Total.of(hand.cards, hand.natural), None, None
    if round_.over or total.bust or hand.ended_by is Move.SURRENDER:
        outcome = payouts.outcome(hand, round_.dealer_shown)
    if round_.over:
        net = payouts.payout(hand, round_.dealer, round_.rules) - hand.stake
    return HandView(hand.cards, total, hand.stake, in_play, outcome, net)


def _last_move(table: Table, round_: Round) -> LastMove | None:
    if not round_.actions or round_.phase is Phase.INSURANCE:
        return None
    seat, move = round_.actions[-1]
    if move in INSURANCE_MOVES:
        return None if round_.over else Peeked()
    sitter = table.seats[seat]
    if move is Move.SPLIT:
        return Split(sitter.player)
    if move is Move.SURRENDER:
        return Surrendered(sitter.player)
    # The turn may have passed on, so the hand is the seat's last that shows any play.
    hand = [h for h in round_.seats[seat].hands if h.ended_by or len(h.cards) > 2][-1]
    total = Total.of(hand.cards)
    if move is Move.STAND:
        forced = table.move_info[-1].how is Decided.FORCED
        return Stood(sitter.player, total, sitter.away if forced else None)
    return Drew(sitter.player, hand.cards[-1], total, move is Move.DOUBLE, hand.done)
