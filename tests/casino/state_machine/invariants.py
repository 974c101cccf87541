"""What must hold whatever players, managers and Discord do. machine.py has the doings.

It also checks, as they happen, that no turn is cut short, that no move acts on an unseen hand,
and that no press acts within the window after a change.
"""

import itertools
import sys
from collections import Counter
from dataclasses import replace

from hypothesis.stateful import invariant

from bot.casino.table import records
from bot.casino.table.dealt_round import Decided
from bot.casino.table.seats import Away
from bot.game import DECK, Move
from bot.game.scoring import is_natural
from bot.language import ENGLISH
from bot.render.board import board_text, controls
from bot.render.board.from_table import view_of
from bot.store import accounts, rounds
from tests.casino.state_machine.machine import Server
from tests.support.stacking import at_the_deal, stacked


class CheckedServer(Server):
    def __init__(self):
        super().__init__()
        self.dealt_with, self.checked, self.won = {}, set(), Counter()

    def total(self, query):
        return self.db.execute(query).fetchone()[0] or 0

    def publish(self, **how):
        for table in self.saved_tables:
            if table.dealt:
                owner = self.dealt_with.setdefault(table.dealt.round.shoe.seed, table.id)
                assert owner == table.id, "a seed was used twice"
                self.check_moves(table)
        super().publish(**how)

    def check_moves(self, table):
        """Made in turn, the moves draw the same cards. Each was asked for, once, on its hand."""
        dealt, before = table.dealt, table.id in self.screens and self.screens[table.id].table.dealt
        known = before.step if before else 0
        in_turn = at_the_deal(dealt.round)
        for step, ((seat, move), info) in enumerate(
            zip(dealt.round.actions, dealt.move_info, strict=True)
        ):
            left = move is Move.STAND and dealt.seats[seat].away is Away.LEFT
            if step >= known and info.how is not Decided.FORCED and not left:
                asked = self.chosen.pop((table.id, dealt.seats[seat].player.id), None)
                assert asked == (move, (table.number, in_turn.seats[seat]))
            in_turn = in_turn.play(seat, move)
        assert in_turn == dealt.round
        self.happened["kept"] += any(seat.bet.automatic for seat in dealt.seats)

    @invariant()
    def nobody_is_in_at_two_tables_of_a_channel(self):
        places = [
            (table.channel, user)
            for table in (screen.table for screen in self.screens.values())
            for user in {user for user, _ in table.stakes()}
        ]
        assert len(places) == len(set(places))

    @invariant()
    def chips_are_conserved(self):
        """Played again from their records, the rounds account for every chip that is no gift."""
        for row in rounds.ungraded(self.db, 1000):
            played = records.read_round(row).round
            for user, n in rounds.seats(self.db, row.guild, row.number).items():
                self.won[user] += played.payout(n) - played.seats[n].staked
            rounds.mark_graded(self.db, row.guild, row.number)
            self.happened["rounds"] += 1
        held = Counter()
        for user, stake in itertools.chain(*(s.table.stakes() for s in self.screens.values())):
            held[user] += stake
        for books in accounts.with_ledger_totals(self.db):
            mine = f"user = {books.user} AND"
            given = "reason IN ('welcome', 'daily', 'top-up', 'take', 'prize')"
            gifts = self.total(f"SELECT sum(amount) FROM ledger WHERE {mine} {given}")
            assert books.staked == books.ledger_staked == held[books.user]
            assert (
                books.balance == books.ledger_balance == gifts + self.won[books.user] - books.staked
            )
            assert self.won[books.user] == self.total(
                f"SELECT sum(net) FROM totals WHERE {mine} period = 0"
            )

    @invariant()
    def the_hole_card_and_the_seed_stay_secret(self):
        for table in (screen.table for screen in self.screens.values()):
            round_ = table.in_play and table.in_play.round
            if not round_ or (table.id, table.version) in self.checked:
                continue
            self.checked.add((table.id, table.version))
            assert table.dealt.round.shoe.seed.hex() not in repr(
                (view_of(table, (), 0), shown(table))
            )
            if len(round_.shoe.drawn) <= len(round_.shoe.start):
                assert shown(table) == shown(with_another_hole_card(table))

    def teardown(self):
        if hasattr(self, "seeds") and not sys.exception():
            self.wind_down()
            self.chips_are_conserved()
            assert self.total("SELECT sum(staked) FROM accounts") == 0, "a table never stopped"
        super().teardown()


def shown(table):
    """Leaves out the seal, which is a hash of the shoe and so differs for another hole card."""
    view = replace(view_of(table, (), 0), seal="")
    return (
        view,
        board_text.board(ENGLISH, view),
        controls.buttons(ENGLISH, view),
        board_text.alt_text(ENGLISH, view),
    )


def with_another_hole_card(table):
    """The same moves on a shoe that differs in the hole card alone, and peeks the same."""
    round_ = table.dealt.round
    alike = [c for c in DECK if is_natural((round_.upcard, c)) == is_natural(round_.dealer)]
    hole = alike[(alike.index(round_.dealer[1]) + 1) % len(alike)]
    drawn = list(round_.shoe.drawn)
    drawn[2 * len(round_.seats) + 1] = hole
    twin = at_the_deal(round_, stacked(round_.shoe, drawn, round_.shoe.luck))
    for seat, move in round_.actions:
        twin = twin.play(seat, move)
    assert twin.dealer[1] == hole
    return table.with_dealt(replace(table.dealt, round=twin))
