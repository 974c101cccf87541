"""Deleting a player's data, at their request."""

from dataclasses import replace

from bot.casino.events import KeptSeatLapsed
from bot.casino.players import NOBODY
from bot.casino.refusals import AlreadyForgotten, ChipsStaked
from bot.casino.session import DAY, Session
from bot.casino.table import storage, transitions
from bot.casino.table.model import Table
from bot.casino.table.phases import Lobby, Paid, Playing, Recap, TablePhase
from bot.casino.tournaments import standings
from bot.store import accounts, acts, deletions, entries, learners, restrictions, servers
from bot.store.restrictions import Restriction


def check_not_playing(s: Session, guild: int, user: int) -> None:
    for table in storage.load_active(s, guild):
        table.mode.check_may_step_away(table, user)
    if channel := storage.channel_of_stake(s, guild, user):
        raise ChipsStaked(channel)


def data_since(s: Session, guild: int, user: int) -> int:
    """Returns when the user's data was first stored, in milliseconds, or 0 if there is none.

    A confirmation carries this, so that an old one can't delete a newer account.
    """
    learner = learners.find(s.db, guild, user)
    starts = accounts.opened_at(s.db, guild, user), learner and learner.started_at
    return int(min(filter(None, starts), default=0) * 1000)


def check_not_forgotten(s: Session, guild: int, user: int, since_when_asked: int) -> None:
    if since_when_asked not in (0, data_since(s, guild, user)):
        raise AlreadyForgotten


def forget(s: Session, guild: int, user: int) -> None:
    """The rounds that the user played stay whole for the others, but no longer name the user."""
    check_not_playing(s, guild, user)
    servers.ensure(s.db, guild)
    # Without this day off, deleting one's data would be a free way back to the starting chips.
    restrictions.put(s.db, guild, user, Restriction.FORGOT, s.now + DAY)
    restrictions.anonymise(s.db, guild, user)
    acts.anonymise(s.db, guild, user, NOBODY)
    entries.forget(s.db, guild, user)
    deletions.delete_user(s.db, guild, user)
    standings.refresh_server(s, guild)
    for table in storage.load_mentioning(s, guild, user):
        if (anonymised := _anonymised(table, user)) != table:
            transitions.advance(s, table, anonymised)


def _anonymised(table: Table, user: int) -> Table:
    table = table.with_lineup(table.lineup.without(user))
    countdown = table.countdown.with_form_closed(user)
    if countdown.form_opener and countdown.form_opener.id == user:
        countdown = replace(countdown, form_opener=NOBODY)
    events = [
        e for e in table.events if not (isinstance(e, KeptSeatLapsed) and e.player.id == user)
    ]
    return replace(
        table,
        mode=table.mode.anonymised(user),
        phase=_anonymised_phase(table.phase, user),
        countdown=countdown,
        events=tuple(events),
    )


def _anonymised_phase(phase: TablePhase, user: int) -> TablePhase:
    if isinstance(phase, Lobby | Playing):
        return replace(phase, last_round=tuple(p for p in phase.last_round if p.player.id != user))
    if isinstance(phase, Recap):
        return replace(phase, evening=phase.evening.without(user))
    if isinstance(phase, Paid) and (n := phase.dealt.index_of(user)) is not None:
        seat = phase.dealt.seats[n]
        dealt = phase.dealt.with_seat(n, replace(seat, bet=replace(seat.bet, player=NOBODY)))
        return replace(
            phase, dealt=dealt, balances=(*phase.balances[:n], None, *phase.balances[n + 1 :])
        )
    return phase
