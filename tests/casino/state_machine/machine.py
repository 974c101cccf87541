"""A server's evening as a state machine: the real casino and screens, and a Discord made of lists.

The machine keeps its own account of what each board really showed, and since when. The bot's
`Screen` learns of that only from replies, which come late, out of order or as errors.
"""

import itertools
import sqlite3
from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
from typing import ClassVar

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from bot.casino import Session
from bot.casino.accounts import chips
from bot.casino.admin import forgetting, managing
from bot.casino.bets import ALL, Word
from bot.casino.play import breaks, joining, leaving, outages, playing, solo, timeouts
from bot.casino.players import Player, Visit
from bot.casino.refusals import Refusal
from bot.casino.table import storage
from bot.casino.table.model import Seen, Table, Wait
from bot.casino.table.timing import UNSHOWN_SECONDS
from bot.casino.table.transitions import Change
from bot.chat.boards.screen import Due, Screen, Send
from bot.game import Move
from bot.language import ENGLISH
from bot.render.replies.refusals import explain
from bot.store.file import files
from tests.casino.state_machine.taps import WINDOW, Taps

UNSEEN = "a move acted on a hand that wasn't shown"
GUILD, CHANNELS = 1, (10, 11)
PLAYERS = [Player(n, f"Player {n}", f"player{n}") for n in range(1, 11)]
MANAGER = Visit(GUILD, CHANNELS[0], Player(99, "Meg", "meg"))

channels = st.sampled_from([CHANNELS[0]] * 3 + [CHANNELS[1]])
visits = st.builds(Visit, st.just(GUILD), channels, st.sampled_from(PLAYERS[:3] * 3 + PLAYERS))
bets = st.sampled_from([None, None, 10, 101, ALL / 2, ALL, 0, Word.UNREADABLE])
picks = st.integers(0, 59)
gaps = st.sampled_from([0, 0.2, 0.6, 0.69, 0.71])
settings = st.fixed_dictionaries(
    {
        "decks": st.integers(1, 8),
        "blackjack_pays": st.sampled_from(["3:2", "6:5"]),
        "min_bet": st.sampled_from([10, 15, 101]),
        "max_bet": st.sampled_from([333, 10**9]),
        "seats": st.sampled_from([7, 2, 10]),
        "turn_seconds": st.sampled_from([10, 30, 86_400]),
        "starting_chips": st.sampled_from([1000, 55, 0]),
        "daily_chips": st.sampled_from([500, 0]),
    }
    | dict.fromkeys(["hits_soft_17", "double_after_split", "surrender", "hints"], st.booleans())
)


def moment(table):
    return type(table.phase), table.decision


def hands(table, visit):
    return table.round and (table.number, table.round.seats[table.seat_of(visit.player.id)])


@dataclass(eq=False)
class Flight:
    screen: Screen
    send: Send
    landed_at: float | None = None


class Evening(RuleBasedStateMachine):
    happened: ClassVar = Counter()
    """Over all runs, so that a test can see that they went far enough."""

    def __init__(self):
        super().__init__()
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        files.prepare(self.db)
        self.now, self.cache, self.heard, self.healthy = 0.0, {}, True, True
        self.screens, self.flights, self.last_press = {}, [], None
        self.shown = {}
        """By table id: every board that has landed, with its time."""
        self.taps, self.heard_since, self.outages = Taps(self.shown), 0.0, []
        self.chosen = {}
        """By table and player: the last move that was taken from them, and the hand it was for."""

    def teardown(self):
        self.db.close()

    @initialize(seed=st.integers(0, 2**32), options=settings)
    def open(self, seed, options):
        # With the time mixed in, runs that start alike still get different cards.
        self.seeds = (sha256(f"{n} {self.now}".encode()).digest() for n in itertools.count(seed))
        self.run(managing.configure, MANAGER, options)

    # The bot's side.

    def run(self, action, *args):
        self.db.execute("BEGIN")
        try:
            result = action(
                Session(self.db, 1e9 + self.now, self.seeds.__next__, 20, self.cache), *args
            )
        except Refusal as refusal:
            self.db.rollback()
            assert explain(ENGLISH, refusal)
            self.happened[type(refusal).__name__] += 1
            return None
        self.db.commit()
        return result

    def act(self, action, *args):
        change = self.run(action, *args)
        self.publish(*[change] if change else [])
        return change

    def publish(self, *changes: Change, pressed_by=None):
        for table in (table for change in changes for table in change.tables):
            stored = storage.load_by_id(Session(self.db, 0, bytes), table.id)
            assert stored == table, "a table must come back from the store as it was saved"
            if table.id not in self.screens:
                self.screens[table.id] = Screen(table, self.now, self.heard)
            self.screens[table.id].follow(table, self.now)
        if pressed_by:
            self.taps.answer(pressed_by, self.screens[changes[0].table.id], self.now)
        self.draw()

    def draw(self):
        for screen in self.screens.values():
            if screen.available and screen.needs_drawing:
                self.taps.before_edit(screen)
                self.flights.append(Flight(screen, screen.begin_send(is_edit=True)))
                if self.healthy:
                    self.finish(self.flights[-1], lands=True, replies=True)

    def land(self, flight):
        if flight.landed_at is None:
            flight.landed_at = self.now
            self.shown.setdefault(flight.send.table.id, []).append((self.now, flight.send.table))
            self.now += 0.001

    def finish(self, flight, lands, replies):
        if lands:
            self.land(flight)
        self.flights.remove(flight)
        stamp = round(flight.landed_at * 1000) if lands and replies else None
        flight.screen.end_send(flight.send, self.now, stamp)

    def table(self, channel, owner=None) -> Table | None:
        return self.run(storage.load, channel, owner)

    def pass_time(self, seconds):
        end = self.now + seconds
        while due := [
            (alarm.at, table_id, alarm)
            for table_id, screen in self.screens.items()
            if (alarm := screen.alarm(pinged=True)) and alarm.at <= end
        ]:
            at, table_id, alarm = min(due)
            self.now = max(self.now, at)
            self.ring(self.screens[table_id], alarm)
        self.now = max(self.now, end)

    def ring(self, screen, alarm):
        table = screen.table
        assert self.heard
        assert alarm.due is Due.GIVE_UP or not table.suspended
        self.happened[alarm.due.name] += 1
        if alarm.due is Due.CHECK:
            screen.check(alarm.timer, self.now)
            self.draw()
        elif alarm.due is Due.GIVE_UP:
            assert self.now - self.heard_since >= UNSHOWN_SECONDS - 1e-6
            ever_shown = any(t.round for _, t in self.shown.get(table.id, []))
            change = self.act(timeouts.give_up, table.id, table.version, screen.deal_shown)
            assert not change.table.active
            assert ever_shown or table.finished or table.match or not change.table.round, (
                "a deal that nobody saw was played"
            )
        else:
            self.check_full_length(table, alarm.timer)
            assert self.act(timeouts.time_out, table.id, alarm.timer)

    def check_full_length(self, table, timer):
        """The boards that showed this very decision, one after another, up to now."""
        same = list(
            itertools.takewhile(
                lambda board: moment(board[1]) == moment(table), reversed(self.shown[table.id])
            )
        )
        assert same, "timed out on a turn that is not on screen"
        lobby = table.in_lobby and (8 if table.phase.last_call else 20)
        due = lobby or (6 if table.finished else table.settings.turn_seconds)
        if table.match and not (table.round or table.finished):
            due = 60 if table.signing_up else 15
        due = 10 if timer.waits_for is Wait.FORM else due
        began = same[-1][0]
        paused = sum(max(end - max(start, began), 0) for start, end in self.outages)
        assert self.now - began - paused >= due - 1e-6, "a turn was cut short"
        assert self.now - self.heard_since >= min(due, 10) - 1e-6, "no time to act after a pause"

    def move(self, visit, move, seen, on_screen, early=True):
        """`on_screen` has the boards that the player can have gone by."""
        if early and not self.taps.counts(visit, on_screen[0], self.now):
            self.happened["ignored"] += 1
            return
        before = seen and self.run(storage.load_by_number, visit.channel, seen.number)
        if change := self.run(playing.play, visit, move, seen, early):
            assert hands(before, visit) in [hands(board, visit) for board in on_screen], UNSEEN
            assert early or visit.player in before.to_act, "a typed move was taken out of turn"
            self.chosen[before.id, visit.player.id] = move, hands(before, visit)
            self.happened[move] += 1
            self.happened["early"] += visit.player not in before.to_act
            self.publish(change, pressed_by=visit if early else None)

    def board_of(self, channel, owner=None):
        table = self.table(channel, owner)
        boards = self.shown.get(table and table.id)
        return boards[-1][1] if boards else None

    def choose(self, table, pick):
        pick += table.shoe.seed[-1] + table.step  # Hypothesis favours a few numbers
        open_ = [n for n in range(len(table.seats)) if table.round.coming_moves(n)]
        seat = open_[pick // 7 % len(open_)]
        legal = table.round.coming_moves(seat)
        move = Move.SPLIT if Move.SPLIT in legal else legal[pick % len(legal)]
        return Visit(GUILD, table.channel, table.seats[seat].player), move

    # Players.

    @rule(visit=visits, bet=bets, luck=st.sampled_from([None, "luck"]))
    def sit(self, visit, bet, luck):
        self.act(joining.sit, visit, bet, luck)

    @rule(friends=st.lists(visits, min_size=1, max_size=3))
    def sit_and_deal(self, friends):
        for visit in friends:
            self.act(joining.sit, visit._replace(channel=friends[0].channel))
        self.press_in_lobby(friends[0], "deal", 0)

    @rule(visit=visits, button=st.sampled_from(["join", "deal", "leave"]), old=st.integers(0, 1))
    def press_in_lobby(self, visit, button, old):
        if table := self.table(visit.channel):
            number, shown_for = table.number - old, self.screens[table.id].shown_for(self.now)
            if button == "deal":
                self.act(joining.deal, visit, number, shown_for)
            else:
                self.act(joining.join if button == "join" else leaving.leave_lobby, visit, number)

    @rule(channel=channels, moves=st.lists(picks, min_size=1, max_size=4))
    def press_moves(self, channel, moves):
        for pick in moves:
            self.tap_move(channel, pick, after=WINDOW + 0.01)

    @rule(channel=channels, pick=picks, gap=gaps)
    def double_tap(self, channel, pick, gap):
        """The second tap lands on the redrawn board, on a move that is open to the same player."""
        self.press_moves(channel, [pick])
        self.pass_time(gap)
        if self.last_press and (board := self.board_of(channel)) and board.live_round:
            visit = self.last_press[0]._replace(channel=channel)
            if board.has_open_hand(visit.player.id):
                self.happened["double tap"] += 1
                self.move(visit, Move.HIT, Seen(board.number, board.step), [board])

    @rule(friends=st.lists(visits, min_size=2, max_size=3), pick=picks, gap=gaps)
    def tap_as_the_deal_lands(self, friends, pick, gap):
        self.sit_and_deal(friends)
        self.tap_move(friends[0].channel, pick, after=gap)

    def tap_move(self, channel, pick, after):
        self.pass_time(after)
        if (board := self.board_of(channel)) and board.live_round:
            self.last_press = *self.choose(board, pick), Seen(board.number, board.step), [board]
            self.move(*self.last_press)

    @rule(visit=visits)
    def keep_a_seat(self, visit):
        if table := self.table(visit.channel):
            self.act(joining.join, visit, table.number, None, True)

    @rule(friends=st.lists(visits, min_size=2, max_size=4), moves=st.lists(picks, max_size=12))
    def keep_seats_and_play(self, friends, moves):
        channel = friends[0].channel
        for visit in friends:
            self.act(joining.sit, visit._replace(channel=channel))
            self.keep_a_seat(visit._replace(channel=channel))
        for pick in [0, 1, 2, 3, *moves]:
            self.pass_time(3)
            self.press_in_lobby(friends[0], "deal", 0)
            self.press_moves(channel, [pick])

    @rule(visit=visits, bet=bets, moves=st.lists(picks, max_size=3), again=st.booleans())
    def play_solo(self, visit, bet, moves, again):
        if again and (own := self.table(visit.channel, visit.player.id)):
            self.act(solo.again, visit, own.number, bet)
        else:
            self.act(joining.sit, visit, bet, None, True)
        for pick in moves:
            self.pass_time(WINDOW + 0.01)
            if (board := self.board_of(visit.channel, visit.player.id)) and board.live_round:
                self.happened["solo"] += 1
                self.move(*self.choose(board, pick), Seen(board.number, board.step), [board])

    @rule(visit=visits, alone=st.booleans())
    def press_in_private(self, visit, alone):
        if alone:
            self.act(solo.from_the_line, visit, 101)
        else:
            self.act(leaving.leave_next_rounds, visit)

    @rule(visit=visits, bet=bets)
    def change_bet(self, visit, bet):
        if (
            (table := self.table(visit.channel))
            and self.act(joining.open_form, visit, table.number)
            and bet
        ):
            self.act(joining.join, visit, table.number, bet)

    @rule(pick=picks, which=st.integers(0, 999))
    def press_on_any_old_board(self, pick, which):
        if old := [t for boards in self.shown.values() for _, t in boards if t.live_round]:
            board = old[-1 - which % len(old)]
            self.move(*self.choose(board, pick), Seen(board.number, board.step), [board])

    @rule()
    def press_again(self):
        self.pass_time(WINDOW + 0.01)
        if self.last_press:
            self.move(*self.last_press)

    @rule(channel=channels, pick=picks, ago=st.sampled_from([0, 0, 0.002, 2]))
    def type_a_move(self, channel, pick, ago):
        if (table := self.table(channel)) and table.live_round:
            typed = self.now - ago
            seen = self.screens[table.id].seen_at(round(typed * 1000))
            shown = [t for at, t in self.shown.get(table.id, []) if at <= typed + 1e-6]
            self.move(*self.choose(table, pick), seen, shown, early=False)

    @rule(visit=visits, what=st.sampled_from([playing.ask_hint, chips.claim_daily, chips.count]))
    def ask(self, visit, what):
        self.run(what, visit)

    @rule(visit=visits)
    def leave(self, visit):
        if table := self.run(storage.load_for, visit):
            seen = self.screens[table.id].seen_at(round(self.now * 1000))
            if self.act(leaving.leave, visit, seen) and table.has_open_hand(visit.player.id):
                shown = [hands(board, visit) for _, board in self.shown[table.id]]
                assert hands(table, visit) in shown, UNSEEN

    @rule(visit=visits)
    def close(self, visit):
        self.act(managing.close, visit)

    @rule(options=settings)
    def change_settings(self, options):
        self.publish(*self.run(managing.configure, MANAGER, options).tables)

    @rule(visit=visits, how=st.sampled_from(["ban", "break", "take"]))
    def restrain(self, visit, how):
        user = visit.player.id
        if how == "take":
            moved = self.run(managing.take, MANAGER, visit.player, 500)
            self.publish(*moved.tables if moved else [])
            return
        active = self.run(storage.load_active, GUILD)
        open_hands = {table.id for table in active if table.has_open_hand(user)}
        if how == "ban":
            self.publish(*self.run(managing.ban, MANAGER, visit.player, 1)[1])
        else:
            self.publish(*self.run(breaks.begin, GUILD, user, 1)[1])
        self.happened["barred in mid-hand"] += bool(open_hands)
        for table in self.run(storage.load_open, GUILD):
            assert all(sitter.player.id != user for sitter in table.coming)
            assert table.has_open_hand(user) == (table.id in open_hands)
        self.db.execute("DELETE FROM restrictions")  # so that the evening keeps its players

    # Time, and Discord.

    @rule(seconds=st.sampled_from([0.5, 7, 9.9, 21, 29.9, 31, 601, 901]))
    def wait(self, seconds):
        self.pass_time(seconds)

    @rule(healthy=st.booleans())
    def set_health(self, healthy):
        self.healthy = healthy
        while healthy and self.flights:
            self.finish(self.flights[-1], lands=True, replies=True)
        self.draw()

    @rule(pick=picks)
    def land_without_a_reply_yet(self, pick):
        if self.flights:
            self.land(self.flights[pick % len(self.flights)])

    @rule(pick=picks, fate=st.sampled_from(["shown", "shown", "reply lost", "dropped"]))
    def end_a_call(self, pick, fate):
        if self.flights:
            flight = self.flights[pick % len(self.flights)]
            self.finish(flight, lands=fate != "dropped", replies=fate == "shown")
            self.happened[fate] += 1
            self.draw()

    @rule(
        friends=st.lists(visits, min_size=2, max_size=3),
        landing=st.permutations(range(2)),
        replying=st.permutations(range(2)),
        gap=st.sampled_from([0, 9.9, 31]),
    )
    def overlap_two_boards(self, friends, landing, replying, gap):
        """A join and a move whose boards land in one order, and are answered in another."""
        self.set_health(True)
        self.sit_and_deal(friends)
        self.healthy, channel = False, friends[0].channel
        self.act(joining.sit, Visit(GUILD, channel, PLAYERS[-1]), 101 + len(self.screens))
        self.press_moves(channel, [1])
        if len(flights := self.flights[:2]) == 2:
            for n in landing:
                self.land(flights[n])
            for n in replying:
                self.finish(flights[n], lands=True, replies=True)
                self.draw()
                self.pass_time(gap)

    @rule(friends=st.lists(visits, min_size=1, max_size=3))
    def deal_while_no_board_gets_through(self, friends):
        self.healthy = False
        self.sit_and_deal(friends)
        self.pass_time(UNSHOWN_SECONDS + 1)

    @rule(seconds=st.sampled_from([1, 120, 2000]))
    def lose_the_gateway(self, seconds):
        self.outages.append((self.now, self.now + seconds))
        for self.heard in (False, True):
            for screen in self.screens.values():
                screen.set_available(self.heard, self.now)
            self.pass_time(0 if self.heard else seconds)
        self.heard_since = self.now
        for table in self.act(outages.suspend_idle, list(self.screens)).tables:
            self.happened["suspended"] += table.suspended
            assert table.match or not table.coming

    @rule(channel=channels)
    def come_back(self, channel):
        if table := self.table(channel):
            self.act(outages.resume, table.id)

    def wind_down(self):
        """Everyone walks away. Only bets that someone asked for may outlast two more rounds."""
        self.set_health(True)
        known = max(self.screens, default=0)
        for table_id in list(self.screens):
            self.act(outages.resume, table_id)
        self.pass_time(100 * 86_400)
        dealt = [
            s.table for table_id, s in self.screens.items() if table_id > known and s.table.round
        ]
        unasked = Counter(t.channel for t in dealt if all(seat.automatic for seat in t.seats))
        assert max(unasked.values(), default=0) <= 2, "a table played on with nobody there"
        self.publish(*self.run(forgetting.forget, GUILD, PLAYERS[0].id))
