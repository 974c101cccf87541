"""Works out what a player must win in a match's coming round to finish ahead."""

from typing import NamedTuple

from bot.casino.matches import secret_bets
from bot.casino.players import Caller, Player
from bot.casino.session import Session
from bot.casino.table.model import Table
from bot.game import Round, payouts
from bot.match import Entrant


class NeededToWin(NamedTuple):
    """A player against the rival who can finish highest. It uses only what the board shows."""

    stack: int
    rival: Player
    rival_stack: int
    rival_stake: int
    """The rival's chips on the table or, before the deal, what they bet if they say nothing."""
    needs: tuple[int, ...]
    """The least net that ends ahead, if the rival's open hands win, push, and lose."""
    stake: int | None
    """The player's own chips on the table. None before the deal."""
    only_rival: bool


class _Prospects(NamedTuple):
    stake: int
    nets: tuple[int, int, int]
    """The entrant's net if their open hands win, push, and lose."""


def work_out(s: Session, caller: Caller) -> NeededToWin:
    table, match, n = secret_bets.undecided_match(s, caller)
    entrants, is_dealt = match.entrants, table.in_play is not None
    others = {other: _prospects(table, entrants[other]) for other in match.playing if other != n}

    def best_finish(other: int) -> int:
        return entrants[other].stack + (max(others[other].nets) if is_dealt else 0)

    best = max(others, key=best_finish)
    own, rival = entrants[n], entrants[best]
    return NeededToWin(
        stack=own.stack,
        rival=rival.player,
        rival_stack=rival.stack,
        rival_stake=others[best].stake,
        needs=tuple(match.needs(n, best, net) for net in others[best].nets),
        stake=_prospects(table, own).stake if is_dealt else None,
        only_rival=len(others) == 1,
    )


def _prospects(table: Table, entrant: Entrant[Player]) -> _Prospects:
    dealt = table.in_play
    if dealt is None or (n := dealt.index_of(entrant.player.id)) is None:
        return _Prospects(entrant.default_bet, (entrant.default_bet, 0, -entrant.default_bet))
    return _Prospects(dealt.round.seats[n].staked, _nets(dealt.round, n))


def _nets(round_: Round, n: int) -> tuple[int, int, int]:
    """Assumes that the dealer has no blackjack, which is known once insurance is settled."""
    seat = round_.seats[n]
    at_stake = sum(hand.stake for hand in seat.hands if payouts.depends_on_dealer(hand))
    known = sum(
        payouts.payout(hand, round_.dealer_shown, round_.rules) - hand.stake
        for hand in seat.hands
        if not payouts.depends_on_dealer(hand)
    ) - (seat.insurance or 0)
    return known + at_stake, known, known - at_stake
