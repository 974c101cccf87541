"""Every change of a table's phase. No other file makes one.

    SignUp ──► Lobby ──► Playing ──► Intermission ──► Result
      │          │          │  └───────────────────────▲
      └──────────┴──────────┴──► CalledOff

A table opens as a `Lobby`, or as a `SignUp` if it is the first of a match. A tournament's
public table stays in `Standings` until it is called off, which its close does too.

An action changes the data of the present phase and calls `advance`, which makes each transition
that is then due. When an `Intermission` ends, the next round opens as a new table. So do a `Podium`
and the `Recap` of an evening.
"""

from collections.abc import Callable
from dataclasses import replace

from bot.casino.events import CallOffReason, Deserted, NextRoundCalledOff, RuleChanged
from bot.casino.session import Session
from bot.casino.settings import Settings, changed_rules, settings_in, settings_of
from bot.casino.table import (
    countdown,
    dealers_turn,
    kept_seats,
    moves,
    payout,
    queue,
    storage,
    turn_timers,
)
from bot.casino.table.countdown import Countdown, stretched
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.evening import Evening
from bot.casino.table.highlights import QUIET_ROUNDS
from bot.casino.table.model import Mode, Table
from bot.casino.table.modes import SharedMode, stand_in_for
from bot.casino.table.phases import (
    CalledOff,
    Ended,
    Intermission,
    Lobby,
    Paid,
    Playing,
    Podium,
    Recap,
    Result,
    SignUp,
    Standings,
    Summary,
)
from bot.casino.table.seats import Away, KeptSeat, Lineup
from bot.game import Round, Shoe
from bot.store import servers, tables


def advance(s: Session, before: Table, table: Table) -> Table:
    """Takes a table on to the next thing that it must wait for, then saves and returns it.

    `before` is the table as the action found it, and `table` is as the action left it.
    """
    table = replace(table, version=table.version + 1)
    if isinstance(table.phase, Intermission):
        return _from_intermission(s, table, table.phase)
    if isinstance(table.phase, SignUp):
        table = _from_sign_up(s, table, table.phase)
    if isinstance(table.phase, Lobby):
        table = _from_lobby(s, table, table.phase)
    if isinstance(table.phase, Playing):
        table = _from_playing(s, before, table)
    return _save(s, before, table)


def call_off(s: Session, table: Table, reason: CallOffReason) -> Table:
    """Ends a table and returns every stake. A match that has a winner still gets its podium."""
    if table.mode.has_winner(table):
        table = stand_everyone(s, table) if table.in_play else table
        return advance(s, table, replace(table, countdown=Countdown()))
    return _save(s, table, _to_called_off(s, replace(table, version=table.version + 1), reason))


def call_off_unreadable(s: Session, row: tables.Row) -> Table:
    """Replaces a damaged table with one that is called off. The caller returns its stakes."""
    settings = settings_of(s, row.guild)
    mode = stand_in_for(row.owner)
    shoe = _fresh_shoe(s, settings)
    phase = CalledOff(CallOffReason.UNREADABLE, s.now, shoe, shoe)
    place = row.guild, row.channel, row.number
    return storage.save(s, Table(row.id, row.version + 1, *place, settings, mode, phase))


def stand_everyone(s: Session, table: Table) -> Table:
    """Finishes and pays a round whose players can't go on."""
    assert table.in_play
    seats = tuple(replace(seat, away=seat.away or Away.NOT_SHOWN) for seat in table.in_play.seats)
    return advance(s, table, table.with_dealt(replace(table.in_play, seats=seats)))


# Opening a table. The caller adds a first player, and then calls `advance`.


def open_sign_up(
    s: Session, guild: int, channel: int, mode_for: Callable[[int], Mode], last: Table | None
) -> Table:
    """`mode_for` is given the new table's number, which also identifies the match."""
    settings = settings_in(s, guild, channel)
    phase = SignUp(_next_shoe(s, last, settings))
    wait = Countdown.of(0, stretched(countdown.SIGN_UP_SECONDS, settings.turn_seconds))
    number = servers.next_round(s.db, guild)
    return storage.add(
        s, Table(0, 0, guild, channel, number, settings, mode_for(number), phase, wait)
    )


def open_standings(s: Session, guild: int, channel: int, mode: Mode) -> Table:
    """Opens and saves a tournament's public table, which has no timer."""
    settings, number = settings_of(s, guild), servers.next_round(s.db, guild)
    table = Table(0, 1, guild, channel, number, settings, mode, Standings(_fresh_shoe(s, settings)))
    return storage.save(s, storage.add(s, table))


def open_lobby(s: Session, guild: int, channel: int, mode: Mode, last: Table | None) -> Table:
    """`last` is the table before, whose shoe, queue and kept seats the new one takes over."""
    settings = mode.fixed_settings(last) or settings_in(s, guild, channel)
    lobby = Lobby(_next_shoe(s, last, settings))
    wait = Countdown.of(0, stretched(mode.lobby_seconds, settings.turn_seconds))
    table = Table(
        0, 0, guild, channel, servers.next_round(s.db, guild), settings, mode, lobby, wait
    )
    if last and not _ended_before_reset(s, last):
        table = _take_over_players(s, table, lobby, last)
    if last:
        table = replace(table, previous_number=last.number, recent_feats=last.recent_feats)
    return storage.add(s, table)


def open_recap(s: Session, last: Table, evening: Evening) -> None:
    """`last` is the channel's newest table, which must have ended."""
    assert isinstance(last.phase, Ended)
    _open_summary(s, replace(last, mode=SharedMode()), Recap(evening, s.now, last.phase.next_shoe))


def with_settings(s: Session, table: Table, lobby: Lobby, settings: Settings) -> Table:
    """Gives a lobby new settings, and tells its players which rules have changed.

    If the new turn time gives the lobby another length, its countdown begins again.
    """
    usual = countdown.LAST_CALL_SECONDS if lobby.last_call else table.mode.lobby_seconds
    seconds = stretched(usual, settings.turn_seconds)
    if seconds != stretched(usual, table.settings.turn_seconds):
        table = replace(table, countdown=table.countdown.restarted(table.version + 1, seconds))
    if settings.rules.decks != lobby.shoe.decks:
        lobby = replace(lobby, shoe=_fresh_shoe(s, settings), new_shoe=True)
    changes = map(RuleChanged, changed_rules(table.settings, settings))
    events = tuple(dict.fromkeys([*table.events, *changes]))
    return replace(table, settings=settings, phase=lobby, events=events)


# One function for each phase that a table can leave. Each returns the table, changed or not.


def _from_sign_up(s: Session, table: Table, sign_up: SignUp) -> Table:
    if reason := table.mode.reason_to_call_off(table):
        return _to_called_off(s, table, reason)
    if not table.countdown.has_run_out:
        return table
    # The settings of this moment hold for the whole match.
    settings = settings_in(s, table.guild, table.channel)
    table = with_settings(s, table, Lobby(sign_up.shoe), settings)
    wait = Countdown.of(table.version, stretched(table.mode.lobby_seconds, settings.turn_seconds))
    return replace(table, countdown=wait, events=())


def _from_lobby(s: Session, table: Table, lobby: Lobby) -> Table:
    if reason := table.mode.reason_to_call_off(table):
        return _to_called_off(s, table, reason)
    table = queue.arrange(table)
    is_due = table.countdown.has_run_out or table.mode.everyone_is_in(table, lobby)
    if table.countdown.waits_for_form or not is_due:
        return table
    if lobby.lineup.is_only_a_kept_seat:
        return _to_called_off(s, table, CallOffReason.NO_COMPANY)
    seats, queued = table.mode.seat_players(s, table)
    bets = [seat.bet.chips for seat in seats]
    luck = [seat.bet.luck for seat in seats if seat.bet.luck]
    dealt = DealtRound(Round.deal(table.settings.rules, lobby.shoe, bets, luck), tuple(seats))
    return replace(table, phase=Playing(dealt, Lineup(tuple(queued)), lobby.last_round))


def _from_playing(s: Session, before: Table, table: Table) -> Table:
    table = moves.play_on(s, table)
    assert isinstance(table.phase, Playing)
    playing, step_before = table.phase, before.dealt.step if before.dealt else 0
    if playing.dealt.step > step_before:
        playing = replace(playing, dealt=replace(playing.dealt, latest_from=step_before))
    if not playing.dealt.round.over:
        return replace(table, phase=playing, countdown=turn_timers.countdown_in_play(before, table))
    table = _to_intermission(s, table, playing)
    assert isinstance(table.phase, Intermission)
    if not table.mode.has_next_round(table):
        return _to_result(table, table.phase, table.lineup)
    if table.mode.is_deserted(table, playing):
        return _to_deserted_result(s, table, table.phase)
    return table


def _from_intermission(s: Session, table: Table, intermission: Intermission) -> Table:
    """This one also saves the table, because that must happen before the next table opens."""
    if table.mode.has_next_round(table) and not table.countdown.has_run_out:
        return storage.save(s, table)
    table = kept_seats.drop_lapsed(s, table)
    if table.mode.has_winner(table) or not table.mode.has_next_round(table):
        return _save(s, table, _to_result(table, intermission, table.lineup))
    result = storage.save(s, _to_result(table, intermission, Lineup()))
    lobby = open_lobby(s, table.guild, table.channel, table.mode, table)
    advance(s, lobby, lobby)
    return result


# One function for each way into a phase that follows the deal.


def _to_intermission(s: Session, table: Table, playing: Playing) -> Table:
    dealt = playing.dealt
    if frames := dealers_turn.frames_of(replace(table, phase=playing)):
        s.emit(dealers_turn.DealerPlayed(table.id, frames))
    balances, highlight = payout.pay(s, table, dealt)
    next_shoe = dealt.round.shoe.next_round(s.new_seed())
    paid = Intermission(dealt, balances, s.now, next_shoe, playing.lineup, highlight)
    table = replace(
        table,
        phase=paid,
        countdown=Countdown.of(table.version, countdown.INTERMISSION_SECONDS),
        # If the round ended at the deal, this board may be the first that can show the events.
        events=() if dealt.step else table.events,
        recent_feats=(*table.recent_feats, highlight and highlight.feat)[-QUIET_ROUNDS:],
    )
    table.mode.note_result(s, table, paid)
    return table.mode.after_round(s, table, dealt)


def _to_result(table: Table, paid: Paid, lineup: Lineup) -> Table:
    result = Result(
        paid.dealt, paid.balances, paid.ended_at, paid.next_shoe, lineup, paid.highlight
    )
    return replace(table, phase=result, countdown=Countdown())


def _to_deserted_result(s: Session, table: Table, paid: Paid) -> Table:
    """The queue's bets go back, and become kept seats that go on if someone presses soon."""
    _refund_stakes(s, table)
    lineup = table.lineup
    queued = [KeptSeat(bet.player, bet.chips, bet.rounds_played) for bet in lineup.bets]
    result = _to_result(table, paid, Lineup((), (*queued, *lineup.kept_seats), lineup.expected))
    return replace(result, events=(*table.events, Deserted()))


def _to_called_off(s: Session, table: Table, reason: CallOffReason) -> Table:
    """Refunds every stake. If the round has been paid, only the next round is called off."""
    _refund_stakes(s, table)
    match table.phase:
        case Paid() as paid:
            result = _to_result(table, paid, Lineup(expected=paid.lineup.expected))
            return replace(result, events=(NextRoundCalledOff(reason),))
        case SignUp(shoe=shoe) | Standings(shoe=shoe) | Lobby(shoe=shoe):
            next_shoe = shoe
        case Playing(dealt=dealt):
            drawn_from = dealt.round.shoe
            shoe = Shoe.holding(drawn_from.start, drawn_from.decks, drawn_from.seed)
            # Dealt again, the same shoe and seed would give cards that have been seen.
            next_shoe = _fresh_shoe(s, table.settings)
        case _:
            raise ValueError("the table has nothing left to call off")
    phase = CalledOff(reason, s.now, shoe, next_shoe)
    return replace(table, phase=phase, countdown=Countdown(), events=())


def _save(s: Session, before: Table, table: Table) -> Table:
    """Saves the table. If it has just ended, the mode records that, and any podium is opened."""
    storage.save(s, table)
    if before.active and isinstance(table.phase, Ended):
        table.mode.record_end(s, table)
        if table.mode.has_winner(table):
            _open_summary(s, table, Podium(s.now, table.phase.next_shoe))
    return table


def _open_summary(s: Session, last: Table, summary: Summary) -> None:
    storage.save(s, storage.add(s, replace(last, phase=summary, events=())))


def _refund_stakes(s: Session, table: Table) -> None:
    for user, chips in table.stakes():
        table.bank.refund(s, user, chips)


def _take_over_players(s: Session, table: Table, lobby: Lobby, last: Table) -> Table:
    last = kept_seats.drop_lapsed(s, replace(last, events=()))
    for seat in last.lineup.kept_seats:
        table.bank.stake(s, seat.player.id, seat.chips)
    bets = [*last.lineup.bets, *(seat.as_bet() for seat in last.lineup.kept_seats)]
    played = {seat.player.id for seat in last.dealt.seats} if last.dealt else set()
    bets = [replace(bet, from_queue=bet.player.id not in played) for bet in bets]
    # With a new shoe nobody is expected, so the lobby stays open and shows the new seal.
    new_shoe = last.settings.rules.decks != table.settings.rules.decks
    lineup = Lineup(tuple(bets), expected=() if new_shoe else last.lineup.expected)
    changes = map(RuleChanged, changed_rules(last.settings, table.settings))
    lobby = Lobby(lobby.shoe, lineup, last.last_round, new_shoe=new_shoe)
    return replace(table, phase=lobby, events=(*changes, *last.events))


def _ended_before_reset(s: Session, table: Table) -> bool:
    reset_at = servers.reset_at(s.db, table.guild)
    return (
        reset_at is not None and isinstance(table.phase, Ended) and table.phase.ended_at <= reset_at
    )


def _next_shoe(s: Session, last: Table | None, settings: Settings) -> Shoe:
    if last and isinstance(last.phase, Paid | Ended):
        shoe = last.phase.next_shoe
        if shoe.decks == settings.rules.decks:
            return shoe
    return _fresh_shoe(s, settings)


def _fresh_shoe(s: Session, settings: Settings) -> Shoe:
    return Shoe.fresh(settings.rules.decks, s.new_seed())
