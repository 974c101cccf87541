"""Makes a table's view, and so decides what players may see of it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from bot.casino.events import KeptSeatLapsed, PublicEvent
from bot.casino.players import Player
from bot.casino.table import queue
from bot.casino.table.dealt_round import DealtRound, Decided
from bot.casino.table.model import Table
from bot.casino.table.phases import CalledOff, Intermission, Lobby, Paid, Playing, Podium, SignUp
from bot.casino.table.seats import Away, Bet
from bot.game import Hand, Move, Phase, Round, payouts
from bot.game.hand import INSURANCE_MOVES
from bot.game.scoring import is_natural
from bot.render.board.modes import LAYOUTS
from bot.render.board.view import (
    Drew,
    HandView,
    MissedInsurance,
    MoveReport,
    PastView,
    Peeked,
    QueuedView,
    SeatView,
    Split,
    Stage,
    Stood,
    Surrendered,
    TableView,
    Total,
)
from bot.render.namesakes import told_apart

Names = dict[int, Player]


def view_of(table: Table, available_moves: tuple[Move, ...], deadline: float | None) -> TableView:
    """Returns the public view. `deadline` is when the countdown ends, in Unix time, if one runs."""
    names, countdown = names_at(table), table.countdown
    luck_by_bettor = {bet.player.id: bet.luck for bet in table.lineup.bets}
    table = LAYOUTS[type(table.mode)].public_table(table, names)
    choosing_bet = countdown.form_opener if countdown.waits_for_form else None
    view = partial(
        TableView,
        number=table.number,
        settings=table.settings,
        mode=table.mode,
        luck_by_bettor=luck_by_bettor,
        queue=tuple(QueuedView(names[bet.player.id], bet.chips) for bet in queue.waiting(table)),
        choosing_bet=choosing_bet and names[choosing_bet.id],
        events=_events(table, names),
        available_moves=available_moves,
        deadline=deadline if table.active else None,
        suspended=countdown.suspended,
    )
    if isinstance(table.phase, Lobby | Intermission):
        missing, giving_way = queue.missing(table), queue.giving_way(table)
        view = partial(view, missing=_named(missing, names), giving_way=_named(giving_way, names))
    return _with_phase(view, table, names)


def names_at(table: Table) -> Names:
    """Returns everyone whom the board may mention, by id, with namesakes told apart."""
    players = [event.player for event in table.events if isinstance(event, KeptSeatLapsed)]
    players += filter(None, [table.countdown.form_opener, *table.lineup.expected])
    if isinstance(table.phase, Lobby | Playing):
        players += [past.player for past in table.phase.last_round]
    players += LAYOUTS[type(table.mode)].players_in_mode(table)
    players += table.lineup.players
    if table.dealt:
        players += [seat.player for seat in table.dealt.seats]
    return told_apart(players)


def _with_phase(view: partial[TableView], table: Table, names: Names) -> TableView:
    """Makes the view from its fields so far, and those of the table's phase."""
    match table.phase:
        case SignUp():
            return view(stage=Stage.SIGN_UP)
        case Lobby(shoe=shoe) as lobby:
            bets = queue.seated(table)
            return view(
                stage=Stage.LOBBY,
                seal=shoe.seal,
                cards_left=len(shoe.cards),
                seats=tuple(_seat_in_lobby(bet, names) for bet in bets),
                from_queue=_from_queue(bets, names),
                last_round=tuple(PastView(names[p.player.id], p.net) for p in lobby.last_round),
                last_call=lobby.last_call,
                is_only_a_kept_seat=lobby.lineup.is_only_a_kept_seat,
            )
        case Playing(dealt=dealt):
            stage = Stage.INSURANCE if dealt.round.phase is Phase.INSURANCE else Stage.PLAY
            view = _with_round(view, table, dealt, names)
            # Only a board with one seat shows its seal during play, so the others skip the hash.
            seal = dealt.round.shoe.seal if len(dealt.seats) == 1 else ""
            return view(stage=stage, seal=seal, dealer=(dealt.round.upcard, None))
        case Paid(dealt=dealt, next_shoe=next_shoe):
            dealer = dealt.round.dealer
            view = _with_round(view, table, dealt, names)
            return view(
                stage=Stage.RESULT,
                dealer=dealer,
                dealer_total=Total.of(dealer, is_natural(dealer)),
                reshuffled=next_shoe.is_full,
                seal=dealt.round.shoe.seal,
                next_seal=next_shoe.seal,
            )
        case CalledOff(reason=reason, shoe=shoe, next_shoe=next_shoe):
            next_seal = None if next_shoe == shoe else next_shoe.seal
            return view(stage=Stage.RESULT, called_off=reason, seal=shoe.seal, next_seal=next_seal)
        case Podium():
            return view(stage=Stage.PODIUM)


def _with_round(
    view: partial[TableView], table: Table, dealt: DealtRound, names: Names
) -> partial[TableView]:
    return partial(
        view,
        step=dealt.step,
        seats=tuple(_dealt_seat(table, dealt, n, names) for n in range(len(dealt.seats))),
        from_queue=() if dealt.step else _from_queue([seat.bet for seat in dealt.seats], names),
        last_moves=tuple(_last_moves(dealt, names)),
    )


def _named(players: Iterable[Player], names: Names) -> tuple[Player, ...]:
    return tuple(names[player.id] for player in players)


def _from_queue(bets: list[Bet], names: Names) -> tuple[Player, ...]:
    return _named((bet.player for bet in bets if bet.from_queue), names)


def _events(table: Table, names: Names) -> tuple[PublicEvent, ...]:
    """Returns the events to show. Those from the lobby stay on the board until the first move."""
    if table.in_play and table.in_play.step and not table.countdown.suspended:
        return ()
    return tuple(
        replace(event, player=names[event.player.id])
        if isinstance(event, KeptSeatLapsed)
        else event
        for event in table.events
    )


def _seat_in_lobby(bet: Bet, names: Names) -> SeatView:
    no_cards = HandView((), None, bet.chips)
    return SeatView(names[bet.player.id], (no_cards,), luck=bet.luck, kept=bet.keep_seat)


def _dealt_seat(table: Table, dealt: DealtRound, n: int, names: Names) -> SeatView:
    round_, seat, phase = dealt.round, dealt.seats[n], table.phase
    hands = [_hand(round_, h, round_.turn == (n, at)) for at, h in enumerate(round_.seats[n].hands)]
    insured = round_.seats[n].insurance or 0
    net = payouts.insurance_payout(insured, round_.dealer) - insured if round_.over else None
    return SeatView(
        player=names[seat.player.id],
        hands=tuple(hands),
        to_act=n in round_.to_act,
        insurance=insured,
        insurance_net=net,
        luck=seat.bet.luck,
        away=seat.away,
        balance=phase.balances[n] if isinstance(phase, Paid) else None,
        early_move=None if seat.away else seat.early_move,
    )


def _hand(round_: Round, hand: Hand, in_play: bool) -> HandView:
    total, outcome, net = Total.of(hand.cards, hand.natural), None, None
    if round_.over or total.bust or hand.ended_by is Move.SURRENDER:
        outcome = payouts.outcome(hand, round_.dealer_shown)
    if round_.over:
        net = payouts.payout(hand, round_.dealer, round_.rules) - hand.stake
    return HandView(hand.cards, total, hand.stake, in_play, outcome, net)


def _last_moves(dealt: DealtRound, names: Names) -> Iterator[MoveReport]:
    round_ = dealt.round
    if round_.phase is Phase.INSURANCE:
        return
    latest = list(zip(round_.actions, dealt.move_info, strict=True))[dealt.latest_from :]
    if answers := [(n, info) for (n, move), info in latest if move in INSURANCE_MOVES]:
        silent = [dealt.seats[n] for n, info in answers if info.how is Decided.FORCED]
        if late := _named((seat.player for seat in silent if not seat.away), names):
            yield MissedInsurance(late)
        if not is_natural(round_.dealer):
            yield Peeked()
    moves = [(n, move, info) for (n, move), info in latest if move not in INSURANCE_MOVES]
    # In one action a seat makes one move, or the table stands on each of its hands.
    for n, group in groupby(moves, key=lambda each: each[0]):
        (_, move, info), *more = group
        seat = dealt.seats[n]
        away = seat.away if info.how is Decided.FORCED or seat.away is Away.LEFT else None
        yield _report(names[seat.player.id], round_.seats[n].hands, move, away, 1 + len(more))


def _report(
    player: Player, hands: tuple[Hand, ...], move: Move, away: Away | None, times: int
) -> MoveReport:
    if move is Move.SPLIT:
        return Split(player)
    if move is Move.SURRENDER:
        return Surrendered(player)
    if move is Move.STAND:
        stood = [Total.of(hand.cards) for hand in hands if hand.ended_by is Move.STAND][-times:]
        return Stood(player, tuple(stood), away)
    # The turn may have passed on, so find the last of the seat's hands that has drawn a card.
    hand = [hand for hand in hands if len(hand.cards) > 2][-1]
    return Drew(player, hand.cards[-1], Total.of(hand.cards), move is Move.DOUBLE, hand.done)
