"""What a table does by itself: deal, play on, pay, and open the next round."""

from dataclasses import dataclass, replace

from bot.casino.events import Aside, BetTooEarly, SecretBet
from bot.casino.players import Away
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.casino.table import (
    formats,
    kept_seats,
    match_rounds,
    moves,
    opening,
    queue,
    storage,
    timing,
)
from bot.casino.table.model import Closed, News, Notice, Playing, Result, Table, Timer
from bot.game import Shoe
from bot.match.match import FEWEST_PLAYERS
from bot.store import accounts

_NEWS_ON_A_RESULT = {Closed.FOR_A_MATCH: News.FOR_A_MATCH, Closed.OUTAGE: News.OUTAGE}


@dataclass(frozen=True, slots=True)
class Change:
    """What an action did, for chat to show."""

    tables: tuple[Table, ...]
    """The table that was acted on, then any others that changed with it."""
    opened: tuple[int, ...] = ()
    """The ids of those that are new, and have no board yet."""
    asides: tuple[Aside, ...] = ()

    @property
    def table(self) -> Table:
        return self.tables[0]

    @property
    def secret(self) -> bool:
        """Its command must get no public answer, whose options anyone could open."""
        return any(isinstance(aside, SecretBet | BetTooEarly) for aside in self.asides)

    def __add__(self, other: "Change") -> "Change":
        return Change(
            self.tables + other.tables, self.opened + other.opened, self.asides + other.asides
        )


def advance(s: Session, before: Table, table: Table) -> Change:
    """Take the table from an action to the next thing that it must wait for, and save it."""
    if table.signing_up or table.in_lobby:
        ready = _before_match_deal(s, table) if table.match else _before_deal(s, table)
        if ready is Closed.DECIDED:
            return _open_next(s, call_off(s, table, ready))
        if isinstance(ready, Closed):
            return Change((call_off(s, table, ready),))
        table = ready
    table = replace(moves.play_on(s, table), version=table.version + 1)
    match table.phase:
        case Playing() as playing:
            if table.step > before.step:
                playing = replace(playing, news_from=before.step)
            if playing.round.over:
                return _settle(s, table, playing)
            table = replace(table, phase=playing, timers=timing.timers_in_play(before, table))
            table = moves.note_who_can_pay(s, table, playing.round)
        case Result(opens_next=True):
            if (table.time_is_up and not table.waits_for_form) or not (table.coming or table.match):
                return _open_next(s, table)
    return Change((storage.save(s, table),))


def close(s: Session, table: Table, why: Closed) -> Change:
    """Call a table off. A match that is decided goes to its podium instead."""
    if table.signing_up or not (table.match and table.match.over):
        return Change((call_off(s, table, why),))
    if table.live_round:
        table = stand_everyone(s, table).table
    return advance(s, table, replace(table, timers=()))


def stand_everyone(s: Session, table: Table) -> Change:
    """Settle a round whose players can't go on."""
    seats = tuple(seat._replace(away=seat.away or Away.UNSHOWN) for seat in table.seats)
    return advance(s, table, replace(table, seats=seats))


def call_off(s: Session, table: Table, why: Closed) -> Table:
    """Give every stake back. A result stays as it is, but opens no next round."""
    for user, stake in table.stakes():
        table.bank.refund(s, user, stake)
    if table.match:
        match_rounds.note_end(s, table.guild, table.match)
    table = replace(table, version=table.version + 1)
    if table.finished:
        news = _NEWS_ON_A_RESULT.get(why, News.CALLED_OFF)
        return storage.save(s, _ended(replace(table, notices=(Notice(news),))))
    # Dealt again, the same shoe and seed would give cards that have been seen.
    shoe = Shoe.fresh(table.shoe.decks, s.new_seed()) if table.round else table.shoe
    closed = replace(
        table, phase=Result(s.now, shoe, closed=why), seats=(), previous=(), notices=()
    )
    return storage.save(s, _ended(closed))


def _before_deal(s: Session, table: Table) -> Table | Closed:
    """The lobby, or its round if that is due, or why there will be none."""
    table = queue.arrange(table)
    if not table.undealt:
        return Closed.EMPTY
    if table.waits_for_form or not (table.time_is_up or _everyone_is_in(table)):
        return table
    table = queue.fill_free_seats(table)
    if table.needs_company:
        return Closed.ALONE
    for seat in table.seats:
        accounts.set_last_bet(s.db, table.guild, seat.player.id, seat.bet)
    return _deal(table)


def _before_match_deal(s: Session, table: Table) -> Table | Closed:
    match = table.match
    assert match
    if table.signing_up:
        if match.entrants and not table.time_is_up:
            return table
        enough = len(match.entrants) >= FEWEST_PLAYERS
        return match_rounds.start(s, table) if enough else Closed.LAPSED
    if match.over:
        return Closed.DECIDED if match.played else Closed.LAPSED
    if table.waits_for_form or (match_rounds.yet_to_bet(table, match) and not table.time_is_up):
        return table
    return _deal(match_rounds.seat_everyone(table, match))


def _everyone_is_in(table: Table) -> bool:
    all_back = bool(table.regulars) and not queue.missing(table)
    # A new shoe has a new seal, which only the lobby shows before the deal.
    new_shoe = any(notice.setting == "decks" for notice in table.notices)
    full = len(table.seats) == table.settings.seats and not new_shoe
    return all_back or full or table.owner is not None


def _deal(table: Table) -> Table:
    in_a_row = {past.player.id: past.in_a_row for past in table.previous}
    seats = tuple(
        seat._replace(in_a_row=in_a_row.get(seat.player.id, 0) + 1, rounds=seat.rounds + 1)
        for seat in table.seats
    )
    dealt = Playing(formats.deal(table.settings, table.shoe, seats))
    return replace(table, seats=seats, phase=dealt, hold=None)


def _settle(s: Session, table: Table, played: Playing) -> Change:
    seats = tuple(
        sitter._replace(balance=table.bank.pay(s, sitter.player.id, played.round, n), early=None)
        for n, sitter in enumerate(table.seats)
    )
    storage.record(s, table, played)
    result = Result(s.now, played.round.shoe.next_round(s.new_seed()), played)
    # A round that ends at the deal has had no other board to give its notices.
    notices, previous = () if table.step else table.notices, table.previous
    table = replace(table, seats=seats, phase=result, timers=(), previous=(), notices=notices)
    if table.match:
        match = match_rounds.after_round(table, table.match, played.round)
        table = replace(table, match=match, notices=(Notice(News.ABANDONED),) * match.abandoned)
        if match.abandoned:
            match_rounds.note_end(s, table.guild, match)
        return Change((storage.save(s, table if match.abandoned else _pause(table)),))
    regulars = tuple(seat.player for seat in seats if not (seat.away or seat.leaving))
    result = replace(result, regulars=regulars, keepers=kept_seats.next_seats(seats, played))
    table = kept_seats.drop_lapsed_seats(
        s, replace(table, phase=result), settings_of(s, table.guild)
    )
    if table.coming:
        table = _pause(table) if kept_seats.anyone_there(table, previous) else _stop(s, table)
    return Change((storage.save(s, table),))


def _pause(table: Table) -> Table:
    assert isinstance(table.phase, Result)
    timer = Timer(table.version, timing.RESULT_SECONDS)
    return replace(table, phase=replace(table.phase, opens_next=True), timers=(timer,))


def _stop(s: Session, table: Table) -> Table:
    """Everyone may have walked away. Kept seats, in line too, go on if someone presses soon."""
    assert isinstance(table.phase, Result)
    for sitter in table.waiting:
        table.bank.refund(s, sitter.player.id, sitter.bet)
    phase = replace(table.phase, keepers=table.coming)
    return replace(table, phase=phase, waiting=(), notices=(*table.notices, Notice(News.STOPPED)))


def _open_next(s: Session, result: Table) -> Change:
    result = kept_seats.drop_lapsed_seats(s, result, settings_of(s, result.guild))
    done = Change((storage.save(s, _ended(result)),))
    if result.match:
        table = match_rounds.open_next(s, result, result.match)
    elif result.coming:
        table = opening.open_lobby(s, result.guild, result.channel, result.owner, result)
    else:
        return done
    return done + replace(advance(s, table, table), opened=(table.id,))


def _ended(table: Table) -> Table:
    """A result that holds no stake, and waits for nothing."""
    assert isinstance(table.phase, Result)
    phase = replace(table.phase, keepers=(), opens_next=False)
    return replace(table, phase=phase, waiting=(), timers=(), hold=None)
