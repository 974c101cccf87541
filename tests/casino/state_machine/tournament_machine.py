"""The server of machine.py with tournaments in it, and what must hold of them."""

from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from bot.casino.admin import forgetting, managing, organising
from bot.casino.bets import ALL, BetRequest
from bot.casino.play import playing
from bot.casino.players import Caller
from bot.casino.table import records, storage
from bot.casino.table.model import Seen
from bot.casino.table.modes import EntrantMode, StandingsMode
from bot.casino.table.phases import Podium
from bot.casino.tournaments import entrants, schedule, standings
from bot.casino.tournaments.entrants import TournamentHand
from bot.match.tournament import Repeat, Terms
from bot.store import rounds
from tests.casino.state_machine.invariants import CheckedServer, shown
from tests.casino.state_machine.machine import CHANNELS, GUILD, MANAGER, PLAYERS, channels, picks

HANDS, PRIZE = 5, 1001
friends = st.lists(st.sampled_from(PLAYERS[:5]), min_size=1, max_size=4, unique=True)
bets = st.lists(st.sampled_from([50, 101, ALL / 2, ALL, 49]), max_size=HANDS + 1)


class ServerWithTournaments(CheckedServer):
    def __init__(self):
        super().__init__()
        self.podiums, self.entered, self.prizes = set(), set(), Counter()

    def publish(self, **how):
        """An entrant's table has no board, so the machine's screens never get it."""
        for table in self.saved_tables:
            if isinstance(table.mode, EntrantMode | StandingsMode):
                assert shown(table)[1].description
            if isinstance(table.phase, Podium) and table.id not in self.screens:
                self.check_podium(table)
        self.saved_tables = [t for t in self.saved_tables if not isinstance(t.mode, EntrantMode)]
        super().publish(**how)

    def check_podium(self, table):
        assert table.number not in self.podiums, "a second podium"
        self.podiums.add(table.number)
        assert sum(placed.prize for placed in table.mode.top) <= PRIZE
        for placed in table.mode.top:
            assert placed.score == self.score_on_record(table.number, placed.player.id)
            self.prizes[placed.player.id] += placed.prize
        self.happened["tournament podium"] += 1
        self.happened["tie"] += len({placed.rank for placed in table.mode.top}) < len(
            table.mode.top
        )

    def score_on_record(self, tournament, user):
        played = [
            records.read_round(row).round
            for row in rounds.of_match(self.db, GUILD, tournament, 10**9)
            if user in rounds.seats(self.db, GUILD, row.number)
        ]
        assert len(played) <= HANDS
        stack = 1000 + sum(each.payout(0) - each.seats[0].staked for each in played)
        assert stack >= 0
        return stack - 50 * (HANDS - len(played))

    @invariant()
    def scores_follow_the_records_and_prizes_the_podiums(self):
        query = "SELECT tournament, user, score FROM entries"
        for tournament, user, score in self.db.execute(query).fetchall():
            assert score == self.score_on_record(tournament, user)
        query = "SELECT user, sum(amount) FROM ledger WHERE reason = 'prize' GROUP BY user"
        assert dict(self.db.execute(query)) == +self.prizes

    @rule(channel=channels, repeat=st.sampled_from(Repeat), hours=st.sampled_from([1, 24]))
    def start_a_tournament(self, channel, repeat, hours):
        terms = Terms(HANDS, hours, PRIZE, repeat)
        self.act(organising.start, MANAGER._replace(channel=channel), terms)

    @rule(channel=channels, players=friends, bets=bets, pick=picks)
    def play_in_a_tournament(self, channel, players, bets, pick):
        self.start_a_tournament(channel, Repeat.NEVER, 1)
        for caller in (Caller(GUILD, channel, player) for player in players):
            is_new = self.run(storage.load_entrants_table, caller) is None
            if (table := self.act(entrants.enter, caller)) is None:
                continue
            entry = table.mode.number, caller.player.id
            assert is_new == (entry not in self.entered), "a second entry"
            self.entered.add(entry)
            for bet in bets:
                self.play_a_hand(caller, bet, moves=pick % 4, pick=pick)

    def play_a_hand(self, caller, bet, moves, pick):
        """The hand stays open if it needs more than this many moves."""
        table = self.run(storage.load_entrants_table, caller)
        hand = TournamentHand(table.mode.number, table.mode.played)
        table = self.act(entrants.bet, caller, BetRequest(bet), hand) or table
        for _ in range(moves):
            if table.in_play:
                _, move = self.choose(table, pick)
                press = caller, move, Seen(table.number, table.dealt.step), True
                table = self.act(playing.play, *press) or table
                assert self.act(playing.play, *press) is None, "a move was applied twice"

    @rule(hours=st.sampled_from([1, 24, 100]))
    def let_hours_pass(self, hours):
        self.set_health(True)
        self.pass_time(hours * 3600)
        self.happened["closed in mid-hand"] += self.total("SELECT sum(in_play) FROM entries")
        for channel in CHANNELS * 2:
            self.act(standings.refresh, channel)
            self.act(schedule.catch_up, channel)

    @rule(channel=channels)
    def stop_a_tournament(self, channel):
        if found := self.run(standings.find, channel):
            self.act(organising.stop, MANAGER._replace(channel=channel), found.table.number)
            self.happened["stopped"] += 1

    @rule(player=st.sampled_from(PLAYERS[:5]), is_ban=st.booleans())
    def ban_or_forget(self, player, is_ban):
        self.chips_are_conserved()
        if is_ban:
            self.act(managing.ban, MANAGER, player, 1)
        elif self.succeeds(forgetting.forget, GUILD, player.id):
            del self.won[player.id], self.prizes[player.id]
            self.db.execute("DELETE FROM restrictions")  # so that the server keeps its players
            for channel in CHANNELS:
                self.play_in_a_tournament(channel, [player], bets=[], pick=0)
