"""A match's bets, which are secret until the deal, and what it takes to catch the leader."""

from dataclasses import replace
from typing import NamedTuple

from bot.casino import bets, events
from bot.casino.accounts import chips
from bot.casino.matches import entry
from bot.casino.play import betting
from bot.casino.play.betting import Request
from bot.casino.players import Player, Sitter, Visit
from bot.casino.refusals import (
    BetsClosed,
    MatchDecided,
    MatchJustEnded,
    NoMatch,
    NotStarted,
    OldBet,
)
from bot.casino.session import Session
from bot.casino.table import match_rounds, storage, timing, transitions
from bot.casino.table.model import Table
from bot.casino.table.transitions import Change
from bot.game import Round, payouts
from bot.match import Entrant, Match
from bot.store import accounts


class Chase(NamedTuple):
    """A player against whoever else can finish highest. It is made from what the board shows."""

    stack: int
    rival: Player
    rival_stack: int
    rival_stake: int
    """On the table or, before the deal, what the rival's last bet would be now."""
    needs: tuple[int, ...]
    """The least net that ends ahead, if the rival's open hands win, push, and lose."""
    stake: int | None
    """None before the deal."""
    only_rival: bool


class MatchRound(NamedTuple):
    """The round that a bet's button or form is for."""

    board: int
    """The number in the title of the board that had the button, which tells its match."""
    round: int
    """Counted within the match."""


class _Prospects(NamedTuple):
    stake: int
    nets: tuple[int, int, int]


def sit(s: Session, visit: Visit, table: Table, ask: Request) -> Change:
    """What `/blackjack` does in a channel that has a match."""
    if ask == Request():
        return entry.enter(s, visit, table)
    if table.signing_up:
        return replace(entry.enter(s, visit, table), asides=(events.BetTooEarly(),))
    return bet(s, visit, ask)


def bet_by_button(s: Session, visit: Visit, wanted: bets.Wanted, meant: MatchRound) -> Change:
    """The board's tick answers a first press, so only a change of bet is told in private."""
    placed = _betting(s, visit, meant)[0].placed(visit.player.id)
    change = bet(s, visit, Request(wanted), meant)
    is_news = placed and change.asides != (events.SecretBet(placed.bet),)
    return change if is_news else replace(change, asides=())


def bet(s: Session, visit: Visit, ask: Request, meant: MatchRound | None = None) -> Change:
    """`meant` is the round that a button or a form was for. A command names none."""
    before, match, n = _betting(s, visit, meant)
    entrant, user = match.entrants[n], visit.player.id
    placed = before.placed(user)
    sitter = placed or Sitter(entrant.player, entrant.silent_bet)
    if ask.bet is not None:
        _, stack, limits = chips.match_budget(before, entrant)
        sitter = sitter._replace(bet=bets.amount_of(ask.bet, stack, limits))
    if ask.luck is not None:
        sitter = sitter._replace(luck=bets.parse_luck(ask.luck))
    others = [other for other in before.undealt if other is not placed]
    table = match_rounds.acted(before.released_by(user), user).with_undealt([*others, sitter])
    return replace(transitions.advance(s, before, table), asides=(events.SecretBet(sitter.bet),))


def check_not_just_ended(s: Session, visit: Visit) -> None:
    """A bet that was being typed for a match must not stake the player's own chips."""
    account = accounts.find(s.db, visit.guild, visit.player.id)
    ended_at = account.match_ended_at if account else None
    if ended_at is not None and 0 <= s.now - ended_at < timing.TYPING_SECONDS:
        raise MatchJustEnded(ended_at + timing.TYPING_SECONDS)


def open_form(s: Session, visit: Visit, meant: MatchRound) -> Change:
    table, _, _ = _betting(s, visit, meant)
    return betting.hold_for_form(s, table, visit)


def wake(s: Session, visit: Visit) -> Change:
    """An action of its own, so that even a press that is refused shows that its player is back."""
    table = storage.load(s, visit.channel)
    if table is None or not table.is_asleep(visit.player.id):
        return Change(())
    return transitions.advance(s, table, match_rounds.acted(table, visit.player.id))


def chase(s: Session, visit: Visit) -> Chase:
    table, match, n = _playing(s, visit)
    entrants, dealt = match.entrants, table.live_round is not None
    others = {other: _prospects(table, entrants[other]) for other in match.playing if other != n}

    def reach(other: int) -> int:
        return entrants[other].stack + (max(others[other].nets) if dealt else 0)

    best = max(others, key=reach)
    own, rival = entrants[n], entrants[best]
    return Chase(
        stack=own.stack,
        rival=rival.player,
        rival_stack=rival.stack,
        rival_stake=others[best].stake,
        needs=tuple(match.needs(n, best, net) for net in others[best].nets),
        stake=_prospects(table, own).stake if dealt else None,
        only_rival=len(others) == 1,
    )


def _prospects(table: Table, entrant: Entrant[Player]) -> _Prospects:
    round_, seat = table.live_round, table.seat_of(entrant.player.id)
    if round_ is None or seat is None:
        return _Prospects(entrant.silent_bet, (entrant.silent_bet, 0, -entrant.silent_bet))
    return _Prospects(round_.seats[seat].staked, _nets(round_, seat))


def _nets(round_: Round, seat: int) -> tuple[int, int, int]:
    """As if the dealer has no blackjack, which is known once play goes on."""
    held = round_.seats[seat]
    at_stake = sum(hand.stake for hand in held.hands if payouts.depends_on_dealer(hand))
    known = sum(
        payouts.payout(hand, round_.dealer_shown, round_.rules) - hand.stake
        for hand in held.hands
        if not payouts.depends_on_dealer(hand)
    ) - (held.insurance or 0)
    return known + at_stake, known, known - at_stake


def _playing(s: Session, visit: Visit) -> tuple[Table, Match[Player], int]:
    table, match = entry.running(s, visit)
    if table.signing_up:
        raise NotStarted
    if match.over:
        raise MatchDecided
    if (n := table.entrant(visit.player.id)) is None:
        raise entry.left_out(table, visit.player.id)
    return table, match, n


def _betting(
    s: Session, visit: Visit, meant: MatchRound | None
) -> tuple[Table, Match[Player], int]:
    table, match, n = _playing(s, visit)
    if meant and meant.board < match.number:
        raise NoMatch
    if table.live_round:
        raise BetsClosed
    if meant and meant.round != match.played + 1:
        raise OldBet
    return table, match, n
