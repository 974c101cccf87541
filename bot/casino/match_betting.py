"""A match's bets, which are secret until the deal, and what it takes to catch the leader."""

from dataclasses import replace
from typing import NamedTuple

from bot.casino import asides, bets, betting, chips, flow, match_entry, match_rounds, saving
from bot.casino.betting import Request
from bot.casino.flow import Change
from bot.casino.people import Player, Sitter, Visit
from bot.casino.refusals import BetsClosed, MatchDecided, NotStarted
from bot.casino.session import Session
from bot.casino.table import Table
from bot.game import Round, payouts
from bot.match import Match


class Chase(NamedTuple):
    """A player against the best of the others. It is made from what the board shows."""

    stack: int
    rival: Player
    rival_stack: int
    rival_stake: int
    """On the table or, before the deal, what the rival's last bet would be now."""
    rival_nets: tuple[int, int, int]
    """If the rival's open hands win, push, and lose."""
    stake: int | None
    """None before the deal."""

    @property
    def needs(self) -> tuple[int, ...]:
        """For each of those, the least net that ends ahead of the rival."""
        return tuple(self.rival_stack + net - self.stack + 1 for net in self.rival_nets)


def sit(s: Session, visit: Visit, table: Table, ask: Request) -> Change:
    """What `/blackjack` does in a channel that has a match."""
    if ask == Request():
        return match_entry.come(s, visit, table)
    if table.signing_up:
        return replace(match_entry.come(s, visit, table), asides=(asides.BetTooEarly(),))
    return bet(s, visit, ask)


def bet(s: Session, visit: Visit, ask: Request, *, by_button: bool = False) -> Change:
    """The board's tick is answer enough to a first press of a button."""
    before, match, n = _betting(s, visit)
    entrant, user = match.entrants[n], visit.player.id
    placed = before.placed(user)
    sitter = placed or Sitter(entrant.player, entrant.silent_bet)
    if ask.bet is not None:
        _, stack, limits = chips.match_budget(before, entrant)
        sitter = sitter._replace(bet=bets.parse_bet(ask.bet, stack, limits))
    if ask.luck is not None:
        sitter = sitter._replace(luck=bets.parse_luck(ask.luck))
    others = [other for other in before.undealt if other is not placed]
    table = match_rounds.acted(before.released_by(user), user).with_undealt([*others, sitter])
    quiet = by_button and placed in (None, sitter)
    change = flow.advance(s, before, table)
    return change if quiet else replace(change, asides=(asides.SecretBet(sitter.bet),))


def open_form(s: Session, visit: Visit) -> Change:
    table, _, _ = _betting(s, visit)
    return betting.hold_for_form(s, table, visit)


def wake(s: Session, visit: Visit) -> Change:
    """An action of its own, so that even a press that is refused shows that its player is back."""
    table = saving.load(s, visit.channel)
    if table is None or not table.is_asleep(visit.player.id):
        return Change(())
    return flow.advance(s, table, match_rounds.acted(table, visit.player.id))


def chase(s: Session, visit: Visit) -> Chase:
    table, match, n = _playing(s, visit)
    own, rival = match.entrants[n], match.entrants[match.rival_of(n)]
    seat, rival_seat = table.seat_of(own.player.id), table.seat_of(rival.player.id)
    if (round_ := table.live_round) is None or seat is None or rival_seat is None:
        usual = rival.silent_bet
        return Chase(own.stack, rival.player, rival.stack, usual, (usual, 0, -usual), None)
    theirs, ours = round_.seats[rival_seat].staked, round_.seats[seat].staked
    return Chase(own.stack, rival.player, rival.stack, theirs, _nets(round_, rival_seat), ours)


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
    table, match = match_entry.running(s, visit)
    if table.signing_up:
        raise NotStarted
    if match.over:
        raise MatchDecided
    if (n := table.entrant(visit.player.id)) is None:
        raise match_entry.not_playing(match, visit.player.id)
    return table, match, n


def _betting(s: Session, visit: Visit) -> tuple[Table, Match[Player], int]:
    table, match, n = _playing(s, visit)
    if table.live_round:
        raise BetsClosed
    return table, match, n
