"""The server of machine.py with matches in it, and what must hold of them."""

from dataclasses import replace
from functools import partial

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from bot.casino.admin import forgetting
from bot.casino.bets import ALL, BetRequest
from bot.casino.events import Deserted
from bot.casino.learning import reviews
from bot.casino.matches import entry, secret_bets, what_i_need
from bot.casino.matches.secret_bets import MatchRound
from bot.casino.play import presence
from bot.casino.players import NOBODY, Caller
from bot.casino.table.phases import Podium
from bot.game import payouts
from bot.language import ENGLISH
from bot.match.match import MIN_BET
from bot.render.match.what_i_need import what_i_need_page
from tests.casino.state_machine.invariants import CheckedServer, shown
from tests.casino.state_machine.machine import (
    CHANNELS,
    GUILD,
    PLAYERS,
    callers,
    channels,
    picks,
    settings,
)
from tests.support.stacking import cards

match_bets = st.sampled_from([50, 50, 101, ALL / 2, ALL, 49])


class ServerWithMatches(CheckedServer):
    def __init__(self):
        super().__init__()
        self.podiums, self.rules_of = {}, {}

    def publish(self, **how):
        for table in self.saved_tables:
            if table.mode.has_own_chips:
                self.check_match(table, table.mode.match)
        super().publish(**how)

    def check_match(self, table, match):
        assert match.played <= match.rounds + 3
        if table.dealt:
            rules = replace(table.settings, hints=True)
            assert self.rules_of.setdefault(match.number, rules) == rules
        if isinstance(table.phase, Podium):
            assert self.podiums.setdefault(match.number, table.id) == table.id, "a second podium"
            assert match.over
            self.happened["podium"] += 1
            self.happened["played to the end"] += match.played >= match.rounds
        self.happened["abandoned"] += Deserted() in table.events
        self.happened["asleep"] += any(entrant.asleep for entrant in match.entrants)
        self.happened["out"] += any(entrant.out for entrant in match.entrants)
        self.happened["forfeited"] += any(entrant.forfeited for entrant in match.entrants)
        self.happened["forgotten"] += any(entrant.player == NOBODY for entrant in match.entrants)
        others = [replace(bet, chips=bet.chips + 7) for bet in reversed(table.lineup.bets)]
        assert shown(table) == shown(table.with_lineup(table.lineup.with_bets(others))), (
            "a bet shows before the deal"
        )

    @invariant()
    def every_stack_agrees_with_its_rounds_records(self):
        for table in (screen.table for screen in self.screens.values()):
            if table.mode.has_own_chips and self.table(table.channel).id == table.id:
                match = table.mode.match
                records = self.run(reviews.match_stacks, GUILD, match.number, table.number)
                kept = [e for e in match.entrants if e.player != NOBODY and e.stacks[1:]]
                assert records == {entrant.player: list(entrant.stacks) for entrant in kept}
                assert all(min(entrant.stacks) >= 0 for entrant in match.entrants)

    def entrants(self, channel):
        table = self.table(channel)
        match = table and table.active and table.mode.has_own_chips and table.mode.match
        playing = [match.entrants[n].player for n in match.playing] if match else []
        return [Caller(GUILD, channel, player) for player in playing]

    @rule(friends=st.lists(callers, min_size=2, max_size=4), rounds=st.integers(3, 4), go=picks)
    def sign_up(self, friends, rounds, go):
        for caller in friends:
            self.act(entry.call, caller._replace(channel=friends[0].channel), rounds)
        if table := self.table(friends[0].channel):
            button = partial(entry.start, is_manager=go % 2 == 0) if go % 5 else entry.leave_sign_up
            self.act(button, friends[0], table.number)

    @rule(channel=channels, bets=st.lists(match_bets, min_size=1, max_size=3), moves=picks)
    def play_match_rounds(self, channel, bets, moves):
        for lap in range(len(bets)):
            for n, caller in enumerate(self.entrants(channel)):
                self.act(secret_bets.bet, caller, BetRequest(bets[(n + lap) % len(bets)]))
            self.pass_time(6.1)
            for n in range(12):
                self.press_moves(channel, [moves + n])
                for caller in self.entrants(channel)[:1]:
                    self.check_chase(caller)

    @rule(
        friends=st.lists(st.sampled_from(PLAYERS), min_size=2, max_size=5, unique=True),
        bets=st.lists(match_bets, min_size=1, max_size=6),
        moves=picks,
        then=st.sampled_from(["play on", "forfeit", "close", "new rules", "walk away"]),
        options=settings,
    )
    def play_a_match(self, friends, bets, moves, then, options):
        """The other rules, left to chance, seldom come in an order that gets a match far."""
        channel = CHANNELS[moves % 2]
        party = [Caller(GUILD, channel, player) for player in friends]
        self.set_health(True)
        self.close(party[0])
        self.sign_up(party, 3, go=1)
        self.play_match_rounds(channel, bets[:1], moves)
        if then == "forfeit":
            self.forfeit_and_forget(channel, moves)
        elif then == "close":
            self.close(party[0])
        elif then == "new rules":
            self.change_settings(options)
        elif then == "walk away":
            self.pass_time(200)
        self.play_match_rounds(channel, bets[1:], moves)

    @rule(channel=channels, pick=picks, what=st.sampled_from(["wake", "form", "join"]))
    def press_in_a_match(self, channel, pick, what):
        for caller in self.entrants(channel)[pick % 3 :][:1]:
            table = self.table(channel)
            if what == "form":
                meant = MatchRound(table.number, table.mode.match.played + 1)
                self.act(secret_bets.open_form, caller, meant)
            elif what == "join":
                self.act(entry.join, caller, table.number)
            else:
                self.act(presence.wake, table.id, caller.player.id)
            self.check_chase(caller)

    def check_chase(self, caller):
        """What is needed if the rival wins must just beat their payout on a dealer's bust."""
        if (needed := self.run(what_i_need.work_out, caller)) is None:
            return
        assert needed.rival.name in what_i_need_page(ENGLISH, needed).description
        table = self.table(caller.channel)
        if dealt := table.in_play:
            round_ = dealt.round
            seat, bust = round_.seats[dealt.index_of(needed.rival.id)], cards("K 6 K")
            paid = sum(payouts.payout(hand, bust, round_.rules) for hand in seat.hands)
            if (rival_ends_on := needed.rival_stack - seat.staked + paid) >= MIN_BET:
                assert needed.stack + needed.needs[0] == rival_ends_on + 1
                self.happened["chased"] += 1

    @rule(channel=channels, pick=picks)
    def forfeit_and_forget(self, channel, pick):
        for caller in self.entrants(channel)[pick % 3 :][:1]:
            self.leave(caller)
            self.forget(caller.player)

    @rule(player=st.sampled_from(PLAYERS[:4]))
    def forget(self, player):
        self.chips_are_conserved()
        if self.succeeds(forgetting.forget, GUILD, player.id):
            del self.won[player.id]
            self.db.execute("DELETE FROM restrictions")  # so that the server keeps its players

    def wind_down(self):
        super().wind_down()
        assert not any(screen.table.active for screen in self.screens.values())
        assert not self.total("SELECT count(*) FROM totals WHERE user = 0")
