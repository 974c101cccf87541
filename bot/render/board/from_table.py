"""Makes a table's view, and so decides what players may see of it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from bot.casino.events import KeptSeatLapsed, PublicEvent
from bot.casino.players import Player
from bot.casino.table import queue
from bot.casino.table.dealers_turn import Frame
from bot.casino.table.dealt_round import DealtRound, Decided
from bot.casino.table.evening import Evening
from bot.casino.table.model import Table
from bot.casino.table.phases import (
    CalledOff,
    Intermission,
    Lobby,
    Paid,
    Playing,
    Podium,
    Recap,
    SignUp,
    Standings,
)
from bot.casino.table.seats import Away, Bet
from bot.game import Card, Hand, Move, Outcome, Phase, Round, payouts
from bot.game.hand import INSURANCE_MOVES
from bot.game.scoring import is_natural
from bot.render.board.modes import LAYOUTS
from bot.render.board.view import (
    BetView,
    Drew,
    HandView,
    MissedInsurance,
    MoveReport,
    PastView,
    Peeked,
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
        queue=tuple(BetView(names[bet.player.id], bet.chips) for bet in queue.waiting(table)),
        choosing_bet=choosing_bet and names[choosing_bet.id],
        events=_events(table, names),
        available_moves=available_moves,
        deadline=deadline if table.active else None,
        suspended=countdown.suspended,
    )
    if isinstance(table.phase, Lobby | Intermission):
        missing, giving_way = (*queue.missing(table), *_timed_out(table)), queue.giving_way(table)
        view = partial(view, missing=_named(missing, names), giving_way=_named(giving_way, names))
    return _with_phase(view, table, names)


def view_of_frame(frame: Frame) -> TableView:
    assert frame.table.in_play
    cards = frame.table.in_play.round.dealer[: frame.face_up]
    view = view_of(frame.table, available_moves=(), deadline=None)
    return replace(view, stage=Stage.DEALER, dealer=cards, dealer_total=_dealer_total(cards))


def names_at(table: Table) -> Names:
    """Returns everyone whom the board may mention, by id, with namesakes told apart."""
    players = [event.player for event in table.events if isinstance(event, KeptSeatLapsed)]
    players += filter(None, [table.countdown.form_opener, *table.lineup.expected])
    if isinstance(table.phase, Lobby | Playing):
        players += [past.player for past in table.phase.last_round]
    if isinstance(table.phase, Recap):
        players += [standing.player for standing in table.phase.evening.standings]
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
        case Standings():
            return view(stage=Stage.STANDINGS)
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
            # A solo table has no lobby, so it shows its seal during play. The others skip the hash.
            seal = dealt.round.shoe.seal if table.mode.owner else ""
            return view(stage=stage, seal=seal, dealer=(dealt.round.upcard, None))
        case Paid(dealt=dealt, next_shoe=next_shoe, highlight=highlight):
            dealer = dealt.round.dealer
            view = _with_round(view, table, dealt, names)
            return view(
                stage=Stage.RESULT,
                dealer=dealer,
                dealer_total=_dealer_total(dealer),
                reshuffled=next_shoe.is_full,
                seal=next_shoe.seal,
                highlight=highlight,
                playing_on=_playing_on(table, names),
            )
        case CalledOff(reason=reason, next_shoe=next_shoe):
            return view(stage=Stage.RESULT, called_off=reason, seal=next_shoe.seal)
        case Podium():
            return view(stage=Stage.PODIUM)
        case Recap(evening=evening):
            return view(stage=Stage.RECAP, evening=_evening(evening, names))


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


def _dealer_total(cards: tuple[Card, ...]) -> Total:
    return Total.of(cards, is_natural(cards))


def _timed_out(table: Table) -> Iterator[Player]:
    """Yields the round's players who ran out of time, and have not asked for the next round."""
    for seat in table.dealt.seats if table.dealt else ():
        if seat.away is Away.TIMED_OUT and not (
            seat.leaving or table.lineup.includes(seat.player.id)
        ):
            yield seat.player


def _playing_on(table: Table, names: Names) -> tuple[BetView, ...]:
    lineup = table.lineup
    bets = {seat.player.id: seat.chips for seat in lineup.kept_seats}
    bets |= {bet.player.id: bet.chips for bet in lineup.bets}
    giving_way = queue.giving_way(table)
    seated = [p for p in lineup.expected if p.id in bets and p not in giving_way]
    return tuple(BetView(names[player.id], bets[player.id]) for player in seated)


def _evening(evening: Evening, names: Names) -> Evening:
    standings = tuple(each._replace(player=names[each.player.id]) for each in evening.standings)
    moment = evening.best_moment
    moment = moment and moment._replace(player=names[moment.player.id])
    return replace(evening, standings=standings, best_moment=moment)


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
    is_paid = isinstance(phase, Paid)
    hands = [
        _paid_hand(round_, hand) if is_paid else _hand(hand, round_.turn == (n, at))
        for at, hand in enumerate(round_.seats[n].hands)
    ]
    insured = round_.seats[n].insurance or 0
    net = payouts.insurance_payout(insured, round_.dealer) - insured if is_paid else None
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


def _hand(hand: Hand, in_play: bool) -> HandView:
    """Before the payout, a hand has an outcome only if no card of the dealer's can change it."""
    total = Total.of(hand.cards, hand.natural)
    surrender = Outcome.SURRENDER if hand.ended_by is Move.SURRENDER else None
    return HandView(
        hand.cards, total, hand.stake, in_play, Outcome.BUST if total.bust else surrender
    )


def _paid_hand(round_: Round, hand: Hand) -> HandView:
    net = payouts.payout(hand, round_.dealer, round_.rules) - hand.stake
    return replace(
        _hand(hand, in_play=False), outcome=payouts.outcome(hand, round_.dealer), net=net
    )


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
