"""Paying a round that is over, and keeping its record."""

from typing import NamedTuple

from bot.casino.session import Session
from bot.casino.table import highlights, storage
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.highlights import Highlight
from bot.casino.table.model import Table


class Payout(NamedTuple):
    balances: tuple[int, ...]
    """Each seat's chips afterwards."""
    highlight: Highlight | None


def pay(s: Session, table: Table, dealt: DealtRound) -> Payout:
    round_, bank = dealt.round, table.bank
    balances = tuple(bank.pay(s, seat.player.id, round_, n) for n, seat in enumerate(dealt.seats))
    storage.record_round(s, table, dealt)
    candidates = [*highlights.in_round(round_, balances), *table.mode.highlights(s, table, dealt)]
    return Payout(balances, highlights.pick(candidates, table.recent_feats, len(dealt.seats)))
