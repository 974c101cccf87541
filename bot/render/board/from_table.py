"""Makes a table's view, and so decides what players may see of it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from bot.casino.players import Away, Player, Sitter
from bot.casino.table import queue
from bot.casino.table.model import Decided, Lobby, News, Playing, Podium, Result, Table
from bot.game import Card, Hand, Move, Phase, Round, payouts
from bot.game.hand import INSURANCE_MOVES
from bot.game.scoring import is_natural
from bot.match import Match
from bot.render.board.view import (
    Drew,
    Event,
    HandView,
    MatchView,
    MissedInsurance,
    PastView,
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
from bot.render.namesakes import told_apart

Names = dict[int, Player]


def view_of(table: Table, deadline: float | None) -> TableView:
    """`deadline` is the Unix time for the countdown, if the table has a timer."""
    names = names_at(table)
    match = _match(table, table.match, names) if table.match else None
    if match:
        table = table.with_undealt(())
    round_, phase = table.round, table.phase
    result = phase if isinstance(phase, Result) else None
    played = result.played if result else phase if isinstance(phase, Playing) else None
    between_rounds = table.active and not table.live_round
    dealer, dealer_total = _dealer(round_)

    def named(players: Iterable[Player]) -> tuple[Player, ...]:
        return tuple(names[player.id] for player in players)

    seats = [seat._replace(player=names[seat.player.id]) for seat in table.seats]
    in_line = queue.waiting_for_a_seat(table)
    # Notices are for a table's first boards, and a result has its own.
    notices = table.notices if result or table.suspended or not table.step else ()
    return TableView(
        number=table.number,
        stage=_stage(table),
        settings=table.settings,
        seal=table.shoe.seal,
        cards_left=len((round_.shoe if round_ else table.shoe).cards),
        dealer=dealer,
        dealer_total=dealer_total,
        seats=tuple(_seat(table, sitter, n) for n, sitter in enumerate(seats)),
        waiting=tuple(WaitingView(names[w.player.id], w.bet) for w in in_line),
        missing=named(queue.missing(table)) if between_rounds else (),
        last_call=isinstance(phase, Lobby) and phase.last_call,
        giving_way=named(queue.giving_way(table)) if between_rounds else (),
        needs_company=table.in_lobby and table.needs_company,
        choosing_bet=names[table.hold.id] if table.hold and table.waits_for_form else None,
        from_line=() if table.step else named(s.player for s in seats if s.from_line),
        last_round=tuple(PastView(names[past.player.id], past.net) for past in table.previous)
        if table.in_lobby
        else (),
        events=tuple(_events(seats, played)) if played else (),
        notices=tuple(n._replace(player=n.player and names[n.player.id]) for n in notices),
        moves=_moves(table),
        solo=table.owner is not None,
        reshuffled=bool(result and round_ and result.next_shoe.is_full),
        deadline=deadline if table.active else None,
        suspended=table.suspended,
        next_seal=result.next_shoe.seal if result and result.next_shoe != table.shoe else None,
        closed=result.closed if result else None,
        match=match,
    )


def names_at(table: Table) -> Names:
    """Everyone whom the table may mention, by id, with namesakes told apart."""
    others = [table.hold, *(notice.player for notice in table.notices), *table.regulars]
    at_table = [past.player for past in table.previous]
    at_table += [entrant.player for entrant in table.match.entrants] if table.match else []
    at_table += [sitter.player for sitter in table.coming + table.seats]
    return told_apart([*filter(None, others), *at_table])


def _match(table: Table, match: Match[Player], names: Names) -> MatchView:
    entrants = [replace(entrant, player=names[entrant.player.id]) for entrant in match.entrants]
    ended_early = any(notice.news in (News.CALLED_OFF, News.ABANDONED) for notice in table.notices)
    return MatchView(
        match=replace(match, entrants=tuple(entrants)),
        round=match.played if table.finished and table.round else match.played + 1,
        has_bet=frozenset(sitter.player.id for sitter in table.undealt),
        luck=tuple(sorted((s.player.id, s.luck) for s in table.undealt if s.luck)),
        called_off=ended_early,
    )


def _moves(table: Table) -> tuple[Move, ...]:
    if (round_ := table.live_round) is None:
        return ()
    seat = next((n for n in round_.to_act if table.seats[n].can_pay), round_.to_act[0])
    can_pay = table.seats[seat].can_pay
    return tuple(m for m in round_.legal_moves(seat) if can_pay or not round_.cost(seat, m))


def _stage(table: Table) -> Stage:
    if table.finished:
        return Stage.PODIUM if isinstance(table.phase, Podium) else Stage.RESULT
    if table.signing_up:
        return Stage.SIGN_UP
    if table.round is None:
        return Stage.LOBBY
    return Stage.INSURANCE if table.round.phase is Phase.INSURANCE else Stage.PLAY


def _dealer(round_: Round | None) -> tuple[tuple[Card | None, ...], Total | None]:
    if round_ is None:
        return (), None
    if not round_.over:
        return (round_.upcard, None), None
    return round_.dealer, Total.of(round_.dealer, is_natural(round_.dealer))


def _seat(table: Table, sitter: Sitter, n: int) -> SeatView:
    if (round_ := table.round) is None:
        bet = HandView((), None, sitter.bet)
        return SeatView(sitter.player, (bet,), luck=sitter.luck, kept=sitter.kept)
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
        early=None if sitter.away else sitter.early,
        stack=table.stacks.get(sitter.player.id) if table.live_round else None,
    )


def _hand(round_: Round, hand: Hand, in_play: bool) -> HandView:
    total, outcome, net = Total.of(hand.cards, hand.natural), None, None
    if round_.over or total.bust or hand.ended_by is Move.SURRENDER:
        outcome = payouts.outcome(hand, round_.dealer_shown)
    if round_.over:
        net = payouts.payout(hand, round_.dealer, round_.rules) - hand.stake
    return HandView(hand.cards, total, hand.stake, in_play, outcome, net)


def _events(seats: list[Sitter], played: Playing) -> Iterator[Event]:
    round_ = played.round
    news = list(zip(round_.actions, played.move_info, strict=True))[played.news_from :]
    if round_.phase is Phase.INSURANCE:
        return
    if answers := [(seat, info) for (seat, move), info in news if move in INSURANCE_MOVES]:
        silent = [seats[n] for n, info in answers if info.how is Decided.FORCED]
        if late := tuple(sitter.player for sitter in silent if not sitter.away):
            yield MissedInsurance(late)
        if not is_natural(round_.dealer):
            yield Peeked()
    moves = [(seat, move, info) for (seat, move), info in news if move not in INSURANCE_MOVES]
    # In one go a seat makes one move, or is stood on each of its hands.
    for n, group in groupby(moves, key=lambda each: each[0]):
        (_, move, info), *more = group
        yield _event(seats[n], round_.seats[n].hands, move, info.how, 1 + len(more))


def _event(sitter: Sitter, hands: tuple[Hand, ...], move: Move, how: Decided, times: int) -> Event:
    if move is Move.SPLIT:
        return Split(sitter.player)
    if move is Move.SURRENDER:
        return Surrendered(sitter.player)
    if move is Move.STAND:
        stood = [Total.of(hand.cards) for hand in hands if hand.ended_by is Move.STAND][-times:]
        because_away = how is Decided.FORCED or sitter.away is Away.LEFT
        return Stood(sitter.player, tuple(stood), sitter.away if because_away else None)
    # The turn may have passed on, so the hand is the seat's last that has drawn a card.
    hand = [hand for hand in hands if len(hand.cards) > 2][-1]
    return Drew(sitter.player, hand.cards[-1], Total.of(hand.cards), move is Move.DOUBLE, hand.done)
