"""Placing a bet on the next deal of a table, or changing one."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from bot.casino import bets, events
from bot.casino.accounts import access, chips
from bot.casino.events import Aside
from bot.casino.players import Sitter, Visit
from bot.casino.refusals import SeasonJustBegan, TooFewChips
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.casino.table import opening, queue, storage, transitions
from bot.casino.table.model import Table, Timer, Wait
from bot.casino.table.timing import FORM_SECONDS, TYPING_SECONDS
from bot.casino.table.transitions import Change
from bot.store import accounts, servers


class Request(NamedTuple):
    """What a player asked for. What they left out stays as it is, or as it was last time."""

    bet: bets.Wanted | None = None
    luck: str | None = None
    keep: bool = False


def place(s: Session, visit: Visit, last: Table | None, owner: int | None, ask: Request) -> Change:
    """At the table, or at a new one if `last` has ended."""
    guild, channel, player = visit
    playing = last is not None and last.is_playing(player.id)
    if not playing or ask != Request():  # whoever is shut out may still fetch their hand's board
        access.check_may_play(s, guild, player.id)
    if isinstance(ask.bet, Fraction):
        _check_not_just_reset(s, guild)
    if last and playing:
        return _in_mid_round(s, last, player.id, ask)
    before = last if last and last.active else opening.open_lobby(s, guild, channel, owner, last)
    placed = before.placed(player.id)
    sitter, said = _sitter(s, visit, before, ask)
    table = before.released_by(player.id) if ask.bet is not None else before
    if sitter == placed and table == before and before is last:
        change = Change((before,))
    else:
        staked = placed.bet if placed else 0
        before.bank.stake(s, player.id, max(sitter.bet - staked, 0))
        before.bank.refund(s, player.id, max(staked - sitter.bet, 0))
        others = [sitter if other is placed else other for other in table.undealt]
        change = transitions.advance(
            s, before, table.with_undealt(others if placed else [*others, sitter])
        )
    if ask.keep:
        said.append(events.SeatKept(sitter.bet))
    said += _in_line(change.tables[-1], player.id)
    opened = change.opened if before is last else (before.id, *change.opened)
    return replace(change, opened=opened, asides=tuple(said))


def hold_for_form(s: Session, table: Table, visit: Visit) -> Change:
    """The deal waits for one open form, once."""
    access.check_may_play(s, visit.guild, visit.player.id)
    if table.hold or not table.active or table.live_round:
        return Change(())
    timer = Timer(table.version + 1, FORM_SECONDS, Wait.FORM)
    return transitions.advance(
        s, table, replace(table, hold=visit.player, timers=(*table.timers, timer))
    )


def _check_not_just_reset(s: Session, guild: int) -> None:
    reset_at = servers.reset_at(s.db, guild)
    if reset_at is not None and 0 <= s.now - reset_at < TYPING_SECONDS:
        raise SeasonJustBegan(reset_at + TYPING_SECONDS)


def _sitter(s: Session, visit: Visit, table: Table, ask: Request) -> tuple[Sitter, list[Aside]]:
    player, settings = visit.player, settings_of(s, visit.guild)
    account = chips.open_account(s, visit.guild, player, settings)
    purse = chips.top_up(s, visit, account, settings)
    said: list[Aside] = [events.ToppedUp(purse.balance)] if purse.gift else []
    placed = table.placed(player.id)
    if purse.balance < settings.min_bet and not placed:
        staked_in = storage.channel_of_stake(s, visit.guild, player.id) if purse.staked else None
        raise TooFewChips(settings.min_bet, purse.balance, staked_in)
    past = next((past for past in table.last_round if past.player.id == player.id), None)
    if ask.bet is not None:
        bet = bets.amount_of(ask.bet, purse.balance + (placed.bet if placed else 0), settings)
    elif placed:
        bet = placed.bet
    else:
        expected = table.owner or player.id in {regular.id for regular in table.regulars}
        usual = past.bet if past and expected else account.last_bet
        bet = bets.usual_bet(usual, purse.balance, settings)
        if usual and bet < usual:
            said.append(events.BetLowered(usual, bet, by_limit=bet == settings.max_bet))
    was_kept = any(seat.player.id == player.id for seat in table.keepers)
    old = placed or Sitter(player, bet, kept=was_kept, rounds=past.rounds if past else 0)
    luck = old.luck if ask.luck is None else bets.parse_luck(ask.luck)
    kept = old.kept or ask.keep
    return old._replace(player=player, bet=bet, luck=luck, kept=kept, automatic=False), said


def _in_mid_round(s: Session, table: Table, user: int, ask: Request) -> Change:
    """The cards are out, so whatever is asked for counts for the next round."""
    seat = table.seat_of(user)
    assert seat is not None and table.round
    sitter = table.seats[seat]
    said: list[Aside] = [] if ask.luck is None else [events.LuckTooLate()]
    if ask.bet is not None:
        owned = table.bank.balance(s, user) + table.round.seats[seat].staked
        bet = bets.amount_of(ask.bet, owned, settings_of(s, table.guild))
        accounts.set_last_bet(s.db, table.guild, user, bet)
        sitter = sitter._replace(next_bet=bet)
        said.append(events.NextBet(bet))
    if ask.keep:
        sitter = sitter._replace(kept=True, leaving=False)
        said.append(events.SeatKept(sitter.next_bet or sitter.bet))
    return Change((storage.save(s, table.with_seat(seat, sitter)),), asides=tuple(said))


def _in_line(table: Table, user: int) -> list[Aside]:
    return [
        events.InLine(place, sitter.bet)
        for place, sitter in enumerate(queue.waiting_for_a_seat(table), start=1)
        if sitter.player.id == user
    ]
