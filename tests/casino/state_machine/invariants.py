"""What must hold whatever players, managers and Discord do. machine.py has the doings.

It also checks, as they happen, that no turn is cut short, that no move acts on an unseen hand,
and that no press acts within the window after a change.
"""

import itertools
import sys
from collections import Counter
from dataclasses import replace

from hypothesis.stateful import invariant

from bot.casino.players import Away
from bot.casino.table import formats
from bot.casino.table.model import Decided
from bot.game import DECK, Move
from bot.game.scoring import is_natural
from bot.language import ENGLISH
from bot.render.board import board_text, controls
from bot.render.board.from_table import view_of
from bot.store import accounts, rounds
from tests.casino.state_machine.machine import Evening
from tests.support.stacking import stacked


class CheckedEvening(Evening):
    def __init__(self):
        super().__init__()
        self.dealt_with, self.checked, self.won = {}, set(), Counter()

    def total(self, query):
        return self.db.execute(query).fetchone()[0] or 0

    def publish(self, *changes, **how):
        for table in (table for change in changes for table in change.tables):
            if table.round:
                owner = self.dealt_with.setdefault(table.shoe.seed, table.id)
                assert owner == table.id, "a seed was used twice"
                self.check_moves(table)
        super().publish(*changes, **how)

    def check_moves(self, table):
        """Made in turn, the moves draw the same cards. Each was asked for, once, on its hand."""
        known = self.screens[table.id].table.step if table.id in self.screens else 0
        in_turn = formats.deal(table.settings, table.shoe, table.seats)
        for step, ((seat, move), info) in enumerate(
            zip(table.round.actions, table.move_info, strict=True)
        ):
            left = move is Move.STAND and table.seats[seat].away is Away.LEFT
            if step >= known and info.how is not Decided.FORCED and not left:
                asked = self.chosen.pop((table.id, table.seats[seat].player.id), None)
                assert asked == (move, (table.number, in_turn.seats[seat]))
            in_turn = in_turn.play(seat, move)
        assert in_turn == table.round
        self.happened["kept"] += any(seat.automatic for seat in table.seats)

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
            played = formats.read_round(row).round
            for user, n in rounds.seats(self.db, row.guild, row.number).items():
                self.won[user] += played.payout(n) - played.seats[n].staked
            rounds.mark_graded(self.db, row.guild, row.number)
            self.happened["rounds"] += 1
        held = Counter()
        for user, stake in itertools.chain(*(s.table.stakes() for s in self.screens.values())):
            held[user] += stake
        for books in accounts.books(self.db):
            mine = f"user = {books.user} AND"
            given = "reason IN ('welcome', 'daily', 'top-up', 'take')"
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
            round_ = table.live_round
            if not round_ or (table.id, table.version) in self.checked:
                continue
            self.checked.add((table.id, table.version))
            assert table.shoe.seed.hex() not in repr(shown(table))
            if len(round_.shoe.drawn) <= len(table.shoe.start):
                assert shown(table) == shown(with_another_hole_card(table))

    def teardown(self):
        if hasattr(self, "seeds") and not sys.exception():
            self.wind_down()
            self.chips_are_conserved()
            assert self.total("SELECT sum(staked) FROM accounts") == 0, "a table never stopped"
        super().teardown()


def shown(table):
    view = view_of(table, 0)
    return (
        view,
        board_text.board(ENGLISH, view),
        controls.buttons(ENGLISH, view),
        board_text.alt_text(ENGLISH, view),
    )


def with_another_hole_card(table):
    """The same moves on a shoe that differs in the hole card alone, and peeks the same."""
    round_ = table.round
    alike = [c for c in DECK if is_natural((round_.upcard, c)) == is_natural(round_.dealer)]
    hole = alike[(alike.index(round_.dealer[1]) + 1) % len(alike)]
    drawn = list(round_.shoe.drawn)
    drawn[2 * len(round_.seats) + 1] = hole
    twin = formats.deal(table.settings, stacked(table.shoe, drawn, round_.shoe.luck), table.seats)
    for seat, move in round_.actions:
        twin = twin.play(seat, move)
    assert twin.dealer[1] == hole
    return replace(table, phase=replace(table.phase, round=twin))
