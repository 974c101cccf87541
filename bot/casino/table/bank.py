"""Where a table's chips come from and go to. A table moves chips only through its bank."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.casino.accounts import stats
from bot.casino.session import Session
from bot.game import Round
from bot.store import accounts
from bot.store.accounts import LedgerReason


@dataclass(frozen=True, slots=True)
class ServerBank:
    """The players' balances in a server. Each transfer enters the ledger under round `number`."""

    guild: int
    number: int

    def balance(self, s: Session, user: int) -> int:
        account = accounts.find(s.db, self.guild, user)
        return account.balance if account else 0

    def stake(self, s: Session, user: int, chips: int) -> None:
        if chips:
            self._transfer(s, user, LedgerReason.STAKE, -chips, held=chips)

    def refund(self, s: Session, user: int, chips: int) -> None:
        if chips:
            self._transfer(s, user, LedgerReason.REFUND, chips, held=-chips)

    def pay(self, s: Session, user: int, round_: Round, seat: int) -> int:
        """Pays a seat. Returns all the player's chips, including those staked at other tables."""
        staked = round_.seats[seat].staked
        self._transfer(s, user, LedgerReason.PAYOUT, round_.payout(seat), held=-staked)
        stats.count_round(s, self.guild, user, round_, seat)
        account = accounts.find(s.db, self.guild, user)
        assert account
        return account.balance + account.staked

    def _transfer(
        self, s: Session, user: int, reason: LedgerReason, amount: int, held: int
    ) -> None:
        accounts.transfer(
            s.db, self.guild, user, reason, amount, held=held, number=self.number, at=s.now
        )


@dataclass(frozen=True, slots=True)
class StackBank:
    """A mode's own chips, by user. It writes nothing, because the table stores both figures."""

    stacks: Mapping[int, int]
    staked: Mapping[int, int]

    def balance(self, s: Session, user: int) -> int:
        return self.stacks[user] - self.staked.get(user, 0)

    def stake(self, s: Session, user: int, chips: int) -> None:
        """Does nothing: a stack changes only when its round is paid."""

    def refund(self, s: Session, user: int, chips: int) -> None:
        """Does nothing, as `stake` took nothing."""

    def pay(self, s: Session, user: int, round_: Round, seat: int) -> int:
        return self.stacks[user] + round_.payout(seat) - round_.seats[seat].staked


Bank = ServerBank | StackBank
