"""Play in one server as a state machine: the real casino and screens, and a Discord made of lists.

The machine keeps its own account of what each board really showed, and since when. The bot's
`Screen` learns of that only from replies, which come late or as errors. As in the bot, a board has
one edit in flight at a time, and a post can overlap with it.
"""

import itertools
import sqlite3
from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
from typing import ClassVar

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from bot.casino import Session, blackjack_command
from bot.casino.accounts import chips
from bot.casino.admin import forgetting, managing
from bot.casino.bets import ALL, BetRequest, Scale, Word
from bot.casino.play import (
    breaks,
    daily,
    joining,
    leaving,
    lost_boards,
    outages,
    playing,
    presence,
    recaps,
    solo,
    timeouts,
)
from bot.casino.play.joining import Asked
from bot.casino.players import Caller, Player
from bot.casino.refusals import Refusal
from bot.casino.table import formats, storage
from bot.casino.table.countdown import NOT_SHOWN_SECONDS, Wait
from bot.casino.table.model import Seen, Table
from bot.casino.table.phases import Lobby, Paid, SignUp
from bot.casino.table.storage import TableSaved
from bot.chat.boards.screen import PINGS, Due, Screen
from bot.game import Move
from bot.language import ENGLISH
from bot.render.replies.refusals import explain
from bot.store import tables
from bot.store.file import files
from tests.casino.state_machine.taps import WINDOW, Taps

UNSEEN = "a move acted on a hand that wasn't shown"
GUILD, CHANNELS = 1, (10, 11)
PLAYERS = [Player(n, f"Player {n}", f"player{n}") for n in range(1, 11)]
MANAGER = Caller(GUILD, CHANNELS[0], Player(99, "Meg", "meg"))

channels = st.sampled_from([CHANNELS[0]] * 3 + [CHANNELS[1]])
callers = st.builds(Caller, st.just(GUILD), channels, st.sampled_from(PLAYERS[:3] * 3 + PLAYERS))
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


def on_result(table):
    return Asked(table.number, table.number)


def hands(table, caller):
    dealt = table.dealt
    return dealt and (table.number, dealt.round.seats[dealt.index_of(caller.player.id)])


@dataclass(eq=False)
class Flight:
    screen: Screen
    table: Table
    message: int | None
    """The message that is edited, or None for a post that has not landed."""
    is_post: bool = False
    landed_at: float | None = None


class Server(RuleBasedStateMachine):
    happened: ClassVar = Counter()
    """Over all runs, so that a test can see that they went far enough."""

    def __init__(self):
        super().__init__()
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        files.prepare(self.db)
        self.now, self.connected, self.healthy = 0.0, True, True
        self.messages, self.message_ids = {}, itertools.count(1)
        """By table id: the message that the bot takes for the board."""
        self.screens, self.flights, self.last_press = {}, [], None
        self.shown = {}
        """By table id: every board that has landed, with its time."""
        self.saved_tables, self.next_call_posts = [], False
        self.taps, self.connected_since, self.outages = Taps(self.shown), 0.0, []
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
        """Commits an action, and leaves the tables that it saved for `publish`."""
        session = Session(self.db, 1e9 + self.now, self.seeds.__next__)
        self.db.execute("BEGIN")
        try:
            result = action(session, *args)
        except Refusal as refusal:
            self.db.rollback()
            assert explain(ENGLISH, refusal)
            self.happened[type(refusal).__name__] += 1
            self.saved_tables = []
            return None
        self.db.commit()
        saved = {e.table.id: e.table for e in session.events if isinstance(e, TableSaved)}
        self.saved_tables = list(saved.values())
        return result

    def act(self, action, *args):
        result = self.run(action, *args)
        self.publish()
        return result

    def succeeds(self, action, *args):
        """Like `act`, for an action that returns nothing."""
        return self.act(lambda s: action(s, *args) or True)

    def publish(self, pressed_by=None):
        for table in self.saved_tables:
            stored = formats.read_table(tables.find(self.db, table.id))
            assert stored == table, "a table must come back from the store as it was saved"
            if table.id not in self.screens:
                self.screens[table.id] = Screen(table, self.now, self.connected)
            if table.version > self.screens[table.id].table.version:
                self.screens[table.id].follow(table, self.now)
        if pressed_by:
            self.taps.answer(pressed_by, self.screens[self.saved_tables[0].id], self.now)
        self.draw()

    def draw(self):
        for table_id, screen in self.screens.items():
            message = self.messages.get(table_id, 0)
            mine = [flight for flight in self.flights if flight.screen is screen]
            is_editing = any(not f.is_post and f.message == message for f in mine)
            is_posting = any(f.is_post and f.table is screen.table for f in mine)
            if not screen.playable or screen.up_to_date or is_posting:
                continue
            if self.next_call_posts:
                self.flights.append(Flight(screen, screen.table, None, is_post=True))
                self.next_call_posts = False
            elif is_editing:
                continue
            else:
                self.taps.before_edit(screen)
                self.flights.append(Flight(screen, screen.table, message))
            if self.healthy:
                self.finish(self.flights[-1], lands=True, replies=True)

    def posting(self, screen):
        posts = [flight for flight in self.flights if flight.screen is screen and flight.is_post]
        return min((post.table.version for post in posts), default=None)

    def land(self, flight):
        if flight.landed_at is None:
            flight.landed_at, flight.message = self.now, flight.message or 0
            if flight.is_post:
                flight.message = next(self.message_ids)
            self.show(flight)
            self.now += 0.001

    def show(self, flight):
        """Players go by the board that the bot keeps. A post joins that when the bot is told."""
        if not flight.is_post and flight.message == self.messages.get(flight.table.id, 0):
            self.shown.setdefault(flight.table.id, []).append((self.now, flight.table))

    def finish(self, flight, lands, replies):
        if lands:
            self.land(flight)
        self.flights.remove(flight)
        table, message = flight.table, self.messages.get(flight.table.id, 0)
        if not (lands and replies) or flight.message < message:
            return
        if flight.is_post:
            self.messages[table.id] = flight.message
            self.shown.setdefault(table.id, []).append((flight.landed_at, table))
            self.taps.note_post(table.id, flight.landed_at)
            self.happened["older post"] += table.version < flight.screen.table.version
        flight.screen.note_shown(table, self.now, round(flight.landed_at * 1000))

    def table(self, channel, owner=None) -> Table | None:
        return self.run(storage.load, channel, owner)

    def pass_time(self, seconds):
        end = self.now + seconds
        while due := [
            (alarm.at, table_id, alarm)
            for table_id, screen in self.screens.items()
            if (alarm := screen.alarm(pinged=PINGS, posting=self.posting(screen)))
            and alarm.at <= end
        ]:
            at, table_id, alarm = min(due)
            self.now = max(self.now, at)
            self.ring(self.screens[table_id], alarm)
        self.now = max(self.now, end)

    def ring(self, screen, alarm):
        table = screen.table
        assert self.connected
        assert alarm.due is Due.GIVE_UP or not table.countdown.suspended
        self.happened[alarm.due.name] += 1
        if alarm.due is Due.CHECK_EXISTS:
            screen.redraw(self.now)
            screen.note_checked(alarm.timer)
            self.draw()
        elif alarm.due is Due.GIVE_UP:
            assert self.now - self.connected_since >= NOT_SHOWN_SECONDS - 1e-6
            ever_shown = any(t.dealt for _, t in self.shown.get(table.id, []))
            ended = self.act(lost_boards.give_up, table.id, table.version, screen.deal_shown)
            assert not ended.active
            assert ever_shown or not table.in_play or table.mode.has_own_chips or not ended.dealt, (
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
        lobby = isinstance(table.phase, Lobby) and (8 if table.phase.last_call else 20)
        due = lobby or (6 if isinstance(table.phase, Paid) else table.settings.turn_seconds)
        if table.mode.has_own_chips and not table.dealt:
            due = 60 if isinstance(table.phase, SignUp) else 15
        if not table.dealt:
            due *= max(table.settings.turn_seconds / 30, 1)
        due = 10 if timer.waits_for is Wait.FORM else due
        began = same[-1][0]
        paused = sum(max(end - max(start, began), 0) for start, end in self.outages)
        assert self.now - began - paused >= due - 1e-6, "a turn was cut short"
        assert self.now - self.connected_since >= min(due, 10) - 1e-6, (
            "no time to act after a pause"
        )

    def move(self, caller, move, seen, on_screen, early=True):
        """`on_screen` has the boards that the player can have gone by."""
        if early and not self.taps.counts(caller, on_screen[0], self.now):
            self.happened["ignored"] += 1
            return
        before = seen and self.run(storage.load_by_number, caller.channel, seen.number)
        if self.run(playing.play, caller, move, seen, early):
            assert hands(before, caller) in [hands(board, caller) for board in on_screen], UNSEEN
            assert early or caller.player in before.dealt.to_act, (
                "a typed move was taken out of turn"
            )
            self.chosen[before.id, caller.player.id] = move, hands(before, caller)
            self.happened[move] += 1
            self.happened["early"] += caller.player not in before.dealt.to_act
            self.publish(pressed_by=caller if early else None)

    def board_of(self, channel, owner=None):
        table = self.table(channel, owner)
        boards = self.shown.get(table and table.id)
        return boards[-1][1] if boards else None

    def choose(self, table, pick):
        pick += (
            table.dealt.round.shoe.seed[-1] + table.dealt.step
        )  # Hypothesis favours a few numbers
        open_ = [n for n in range(len(table.dealt.seats)) if table.dealt.round.coming_moves(n)]
        seat = open_[pick // 7 % len(open_)]
        legal = table.dealt.round.coming_moves(seat)
        move = Move.SPLIT if Move.SPLIT in legal else legal[pick % len(legal)]
        return Caller(GUILD, table.channel, table.dealt.seats[seat].player), move

    # Players.

    @rule(caller=callers, bet=bets, luck=st.sampled_from([None, "luck"]))
    def sit(self, caller, bet, luck):
        self.act(blackjack_command.sit, caller, BetRequest(bet, luck))

    @rule(friends=st.lists(callers, min_size=1, max_size=3))
    def sit_and_deal(self, friends):
        for caller in friends:
            self.act(
                blackjack_command.sit, caller._replace(channel=friends[0].channel), BetRequest()
            )
        self.press_in_lobby(friends[0], "deal", 0)

    @rule(caller=callers, button=st.sampled_from(["join", "deal", "leave"]), old=st.integers(0, 1))
    def press_in_lobby(self, caller, button, old):
        if table := self.table(caller.channel):
            number, shown_for = table.number - old, self.screens[table.id].shown_for(self.now)
            if button == "deal":
                self.act(joining.deal, caller, number, shown_for)
            elif button == "join":
                self.act(joining.join, caller, BetRequest(), Asked(number, number))
            else:
                self.act(leaving.leave_lobby, caller, number)

    @rule(channel=channels, moves=st.lists(picks, min_size=1, max_size=4))
    def press_moves(self, channel, moves):
        for pick in moves:
            self.tap_move(channel, pick, after=WINDOW + 0.01)

    @rule(channel=channels, pick=picks, gap=gaps)
    def double_tap(self, channel, pick, gap):
        """The second tap lands on the redrawn board, on a move that is open to the same player."""
        self.press_moves(channel, [pick])
        self.pass_time(gap)
        if self.last_press and (board := self.board_of(channel)) and board.in_play:
            caller = self.last_press[0]._replace(channel=channel)
            if board.has_open_hand(caller.player.id):
                self.happened["double tap"] += 1
                self.move(caller, Move.HIT, Seen(board.number, board.dealt.step), [board])

    @rule(friends=st.lists(callers, min_size=2, max_size=3), pick=picks, gap=gaps)
    def tap_as_the_deal_lands(self, friends, pick, gap):
        self.sit_and_deal(friends)
        self.tap_move(friends[0].channel, pick, after=gap)

    def tap_move(self, channel, pick, after):
        self.pass_time(after)
        if (board := self.board_of(channel)) and board.in_play:
            self.last_press = (
                *self.choose(board, pick),
                Seen(board.number, board.dealt.step),
                [board],
            )
            self.move(*self.last_press)

    @rule(caller=callers)
    def keep_a_seat(self, caller):
        if table := self.table(caller.channel):
            self.act(joining.join, caller, BetRequest(keep_seat=True), on_result(table))

    @rule(caller=callers, scale=st.sampled_from(Scale))
    def scale_a_bet(self, caller, scale):
        if table := self.table(caller.channel):
            self.act(joining.join, caller, BetRequest(scale=scale), on_result(table))

    @rule(channel=channels)
    def go_quiet(self, channel):
        if (table := self.table(channel)) and not table.active:
            self.act(recaps.end_evening, channel, table.id)

    @rule(friends=st.lists(callers, min_size=2, max_size=4), moves=st.lists(picks, max_size=12))
    def keep_seats_and_play(self, friends, moves):
        channel = friends[0].channel
        for caller in friends:
            self.act(blackjack_command.sit, caller._replace(channel=channel), BetRequest())
            self.keep_a_seat(caller._replace(channel=channel))
        for pick in [0, 1, 2, 3, *moves]:
            self.pass_time(3)
            self.press_in_lobby(friends[0], "deal", 0)
            self.press_moves(channel, [pick])

    @rule(caller=callers, bet=bets, moves=st.lists(picks, max_size=3), again=st.booleans())
    def play_solo(self, caller, bet, moves, again):
        if again and (own := self.table(caller.channel, caller.player.id)):
            self.act(solo.play_again, caller, BetRequest(bet), own.number)
        else:
            self.act(solo.sit, caller, BetRequest(bet))
        for pick in moves:
            self.pass_time(WINDOW + 0.01)
            if (board := self.board_of(caller.channel, caller.player.id)) and board.in_play:
                self.happened["solo"] += 1
                self.move(*self.choose(board, pick), Seen(board.number, board.dealt.step), [board])

    @rule(caller=callers, alone=st.booleans())
    def press_in_private(self, caller, alone):
        if alone:
            self.act(solo.sit_from_queue, caller, 101)
        else:
            self.act(leaving.leave_next_rounds, caller)

    @rule(caller=callers, bet=bets)
    def change_bet(self, caller, bet):
        if (
            (table := self.table(caller.channel))
            and self.succeeds(joining.open_form, caller, on_result(table))
            and bet
        ):
            self.act(joining.join, caller, BetRequest(bet), on_result(table))

    @rule(pick=picks, which=st.integers(0, 999))
    def press_on_any_old_board(self, pick, which):
        if old := [t for boards in self.shown.values() for _, t in boards if t.in_play]:
            board = old[-1 - which % len(old)]
            self.move(*self.choose(board, pick), Seen(board.number, board.dealt.step), [board])

    @rule()
    def press_again(self):
        self.pass_time(WINDOW + 0.01)
        if self.last_press:
            self.move(*self.last_press)

    @rule(channel=channels, pick=picks, ago=st.sampled_from([0, 0, 0.002, 2]))
    def type_a_move(self, channel, pick, ago):
        if (table := self.table(channel)) and table.in_play:
            typed = self.now - ago
            seen = self.screens[table.id].seen_at(round(typed * 1000))
            shown = [t for at, t in self.shown.get(table.id, []) if at <= typed + 1e-6]
            self.move(*self.choose(table, pick), seen, shown, early=False)

    @rule(caller=callers, what=st.sampled_from([playing.ask_hint, daily.claim, chips.count]))
    def ask(self, caller, what):
        self.act(what, caller)

    @rule(caller=callers)
    def leave(self, caller):
        if table := self.run(storage.load_for, caller):
            seen = self.screens[table.id].seen_at(round(self.now * 1000))
            if self.act(leaving.leave, caller, seen) and table.has_open_hand(caller.player.id):
                shown = [hands(board, caller) for _, board in self.shown[table.id]]
                assert hands(table, caller) in shown, UNSEEN

    @rule(caller=callers)
    def close(self, caller):
        self.act(managing.close, caller)

    @rule(options=settings)
    def change_settings(self, options):
        self.act(managing.configure, MANAGER, options)

    @rule(caller=callers, how=st.sampled_from(["ban", "break", "take"]))
    def restrain(self, caller, how):
        user = caller.player.id
        if how == "take":
            self.act(managing.take, MANAGER, caller.player, 500)
            return
        active = self.run(storage.load_active, GUILD)
        open_hands = {table.id for table in active if table.has_open_hand(user)}
        if how == "ban":
            self.act(managing.ban, MANAGER, caller.player, 1)
        else:
            self.act(breaks.begin, GUILD, user, 1)
        self.happened["barred in mid-hand"] += bool(open_hands)
        for table in self.run(storage.load_unfinished, GUILD):
            assert all(player.id != user for player in table.lineup.players)
            assert table.has_open_hand(user) == (table.id in open_hands)
        self.db.execute("DELETE FROM restrictions")  # so that the server keeps its players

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
        friends=st.lists(callers, min_size=2, max_size=3),
        landing=st.permutations(range(2)),
        replying=st.permutations(range(2)),
        gap=st.sampled_from([0, 9.9, 31]),
        by_post=st.booleans(),
    )
    def overlap_two_boards(self, friends, landing, replying, gap, by_post):
        """A join's post and a move's board land in one order, and are answered in another."""
        self.set_health(True)
        self.sit_and_deal(friends)
        self.healthy, channel = False, friends[0].channel
        self.next_call_posts = True
        self.act(
            blackjack_command.sit,
            Caller(GUILD, channel, PLAYERS[-1]),
            BetRequest(101 + len(self.screens)),
        )
        self.next_call_posts = by_post
        self.press_moves(channel, [1])
        if len(flights := self.flights[:2]) == 2:
            for n in landing:
                self.land(flights[n])
            for n in replying:
                self.finish(flights[n], lands=True, replies=True)
                self.draw()
                self.pass_time(gap)

    @rule(friends=st.lists(callers, min_size=1, max_size=3))
    def deal_while_no_board_gets_through(self, friends):
        self.healthy = False
        self.sit_and_deal(friends)
        self.pass_time(NOT_SHOWN_SECONDS + 1)

    @rule(seconds=st.sampled_from([1, 120, 2000]))
    def lose_the_gateway(self, seconds):
        self.outages.append((self.now, self.now + seconds))
        for self.connected in (False, True):
            for screen in self.screens.values():
                screen.set_playable(self.connected, self.now)
            self.pass_time(0 if self.connected else seconds)
        self.connected_since = self.now
        self.act(outages.suspend_idle, list(self.screens))
        for table in self.saved_tables:
            self.happened["suspended"] += table.countdown.suspended
            assert table.mode.has_own_chips or not table.lineup.players

    @rule(channel=channels)
    def come_back(self, channel):
        if table := self.table(channel):
            self.act(presence.wake, table.id, 0)

    def wind_down(self):
        """Everyone walks away. Only bets that someone asked for may outlast two more rounds."""
        self.set_health(True)
        known = max(self.screens, default=0)
        for table_id in list(self.screens):
            self.act(presence.wake, table_id, 0)
        self.pass_time(100 * 86_400)
        dealt = [
            s.table for table_id, s in self.screens.items() if table_id > known and s.table.dealt
        ]
        unasked = Counter(
            t.channel for t in dealt if all(seat.bet.automatic for seat in t.dealt.seats)
        )
        assert max(unasked.values(), default=0) <= 2, "a table played on with nobody there"
        assert self.succeeds(forgetting.forget, GUILD, PLAYERS[0].id)
