"""Databases that the released versions left in mid-play go on after an upgrade.

data/README.md lists the scenes. These tests know only what players see, and the tables of accounts
and statistics. They never use a button's id or a stored table, so both of those are free to change.

A scene stops before a round whose seed the fixture doesn't hold, so all of its cards are known.
Where a board's timer is shorter than 15 seconds, the scene lets it run out and doesn't race it.
"""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.casino.admin.audit import audit
from bot.casino.table.records import cards_from_bytes
from bot.game import Shoe
from tests.support.loopback import BotProcess, Channel, LoopbackDiscord, Message
from tests.support.loopback.players import READING_SECONDS
from tests.support.loopback.world import TEXT

DATA = Path(__file__).parent / "data"
WRITTEN_AT = 1_798_200_000
SERVER, CHANNEL, USER, BOARD = (n * 10**17 + 1000 for n in (7, 8, 9, 12))
NAMES = ["Alice", "Bob", "Carol", "Dan", "Eve"]
OLD = "Drawn before the upgrade"
PATIENCE = 60
SCENES = {1: {}, 2: {}}

both_formats = pytest.mark.parametrize("number", SCENES)


def copy_of(number, folder):
    return Path(shutil.copy(DATA / f"format-{number}-in-play.sqlite", folder / "blackjack.db"))


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(statement, values).fetchall()


def rows_left(path, **ids):
    """The names of the tables that have all these columns, and a row with these values in them."""
    where = " AND ".join(f"{column} = ?" for column in ids)
    return [
        name
        for (name,) in sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
        if set(ids) <= {column[1] for column in sql(path, f"PRAGMA table_info({name})")}
        and sql(path, f"SELECT 1 FROM {name} WHERE {where} LIMIT 1", *ids.values())
    ]


class OldMessage(Message):
    """A message from before the upgrade, which remembers how it was first redrawn."""

    def __init__(self, channel, message_id):
        super().__init__(channel)
        self.id, self.redrawn = message_id, None
        super().write({"embeds": [{"title": OLD}]}, [])
        channel.post(self)

    def write(self, body, uploads):
        super().write(body, uploads)
        self.redrawn = self.redrawn or self.snapshot()


class Scene:
    """One server with one channel. `board` is its newest board, and `other` any second message."""

    def __init__(self, discord, path, number, other, removed):
        self.path, self.guild = path, discord.add_guild()
        self.guild.id, self.guild.has_bot = SERVER + number, not removed
        self.channel = Channel(self.guild, "table", TEXT)
        self.channel.id = CHANNEL + number
        self.guild.register(self.channel)
        self.players = {
            name: self.guild.add_player(name, user_id=USER + n) for n, name in enumerate(NAMES, 1)
        }
        old = {n: OldMessage(self.channel, BOARD + 10 * number + n) for n in sorted({0, other})}
        self.board, self.other = old[0], old[other]

    async def until(self, predicate):
        return await self.channel.until(predicate, PATIENCE)

    async def redrawn(self, *fragments, message=None):
        """The old message is edited in place, and then says all of this."""
        shown = await self.until(lambda: (message or self.board).redrawn)
        assert [fragment for fragment in fragments if fragment not in shown.text] == [], shown
        assert OLD not in shown.text
        return shown

    async def shows(self, *fragments):
        """Waits for one message in the channel to say all of this."""

        def found():
            saying = (m for m in self.channel.messages if all(f in m.text for f in fragments))
            return next(saying, None)

        return await self.until(found)

    async def read(self):
        """A player takes in the latest change before acting, or else the bot would ignore them."""
        while (wait := self.channel.changed_at + READING_SECONDS - time.perf_counter()) > 0:
            await asyncio.sleep(wait)

    async def press(self, name, label, message=None):
        await self.until(lambda: label in (message or self.channel.last).buttons)
        await self.read()
        return await self.players[name].tap(message or self.channel.last, label)

    async def type(self, name, command, **options):
        await self.read()
        return await self.players[name].slash(self.channel, command, **options)

    async def stand(self, *names):
        for name in names:
            await self.shows(f"▶ **{name}**")
            await self.press(name, "Stand")

    async def stand_and_leave(self, *names):
        """This gives up a kept seat, so that no further round is dealt."""
        for name in names:
            await self.shows(f"▶ **{name}**")
            await self.type(name, "leave")

    async def play_alone(self, name="Alice"):
        """Plays a round from a result whose next lobby expects nobody else."""
        await self.press(name, "Play again")
        await self.press(name, "Deal")
        await self.stand(name)

    def select(self, columns, rest):
        """This server's rows, each with its player's name in front."""
        rows = sql(self.path, f"SELECT user, {columns} FROM {rest}", self.guild.id)
        return sorted((NAMES[user - USER - 1], *values) for user, *values in rows)

    async def becomes(self, read, expected):
        """Waits for the database to catch up, since some work is done in the background."""
        deadline = time.monotonic() + PATIENCE
        while read() != expected and time.monotonic() < deadline:
            await asyncio.sleep(0.1)
        assert read() == expected

    async def has_rows(self, columns, rest, *expected):
        await self.becomes(lambda: self.select(columns, rest), list(expected))

    async def ends_with(self, **balances):
        """These are all the server's accounts, they have nothing staked, and the ledger agrees."""
        expected = [(name, balance, 0) for name, balance in sorted(balances.items())]
        await self.has_rows("balance, staked", "accounts WHERE guild = ?", *expected)
        ledger = "ledger WHERE guild = ? GROUP BY user"
        await self.has_rows("sum(amount), sum(held)", ledger, *expected)

    async def counts_matches(self, *expected):
        totals = "totals WHERE guild = ? AND period = 0"
        await self.has_rows("matches, matches_won", totals, *expected)


def scene(number, *, formats=(2,), other=0, removed=False):
    """`other` is how far the id of a second old message is from the board's.

    With `removed`, the server no longer has the bot.
    """

    def register(play):
        for each in formats:
            SCENES[each][number] = play, other, removed
        return play

    return register


@both_formats
def test_the_books_balance_before_the_upgrade(number, tmp_path):
    assert audit(copy_of(number, tmp_path)).problems == []


def test_format_2_has_its_long_work_half_done(tmp_path):
    path = copy_of(2, tmp_path)
    reached = "SELECT user - ? FROM ledger WHERE guild = ? AND reason = 'season' ORDER BY user"
    assert sql(path, reached, USER, SERVER + 60) == [(1,), (3,)]
    assert {"ledger", "round_seats"} <= set(rows_left(path, guild=SERVER + 62, user=USER + 2))
    for guild in (SERVER + 63, SERVER + 64):
        assert {"accounts", "ledger", "rounds"} <= set(rows_left(path, guild=guild))


@both_formats
async def test_every_scene_plays_on_after_the_upgrade(number, tmp_path):
    path = copy_of(number, tmp_path)
    async with LoopbackDiscord() as discord:
        scenes = [
            (n, play, Scene(discord, path, n, *how)) for n, (play, *how) in SCENES[number].items()
        ]
        async with BotProcess(discord, tmp_path, clock_off=WRITTEN_AT + 20 - time.time()) as bot:
            ends = await asyncio.gather(*(play(s) for _, play, s in scenes), return_exceptions=True)
            assert "ERROR" not in bot.output
            for (n, play, _), error in zip(scenes, ends, strict=True):
                if error:
                    error.add_note(f"In scene {n}, {play.__name__}.")
            if failures := [error for error in ends if error]:
                raise ExceptionGroup("Some scenes didn't play on", failures)
        assert discord.violations == []
    assert audit(path).problems == []


# Both formats have these scenes, with the same cards.


@scene(1, formats=(1, 2))
async def a_lobby(s):
    await s.redrawn(
        "**Alice** bet 100 · luck “clover”\n**Bob** bet 50",
        "seal 23faa45b19cbc223249d3f2d8c9e2437",
    )
    await s.press("Alice", "Deal")
    await s.stand("Alice", "Bob")
    await s.shows("+100 → 1,100", "−50 → 950")
    ((seed, shoe),) = sql(s.path, "SELECT seed, shoe FROM rounds WHERE guild = ?", s.guild.id)
    assert Shoe.holding(cards_from_bytes(shoe), 6, seed).seal == "23faa45b19cbc223249d3f2d8c9e2437"
    await s.ends_with(Alice=1100, Bob=950)


@scene(2, formats=(1, 2))
async def a_lobby_that_expects_a_player(s):
    await s.redrawn("round 2", "**Alice** bet 200", "Waiting for **Bob**", "306 cards left")
    await s.press("Bob", "Join")
    await s.stand("Alice", "Bob")
    await s.ends_with(Alice=1300, Bob=900)


@scene(3, formats=(1, 2))
async def insurance_half_answered(s):
    await s.redrawn(
        "**Dealer** `A♥` `??`",
        "**Alice** `J♠` `Q♥` · 20 · bet 100 · insurance 50",
        "▶ **Bob** `10♠` `4♠` · 14 · bet 50",
    )
    await s.press("Bob", "No insurance")
    await s.shows("The dealer has blackjack.")
    await s.ends_with(Alice=1000, Bob=950)


@scene(4, formats=(1, 2), other=-1)
async def a_split_hand_with_a_queue(s):
    await s.redrawn(
        "▶ **Alice** `K♣` `Q♦` · 20 · bet 100 ◀\n↳ `Q♠` · 10 · bet 100",
        "**Bob** `K♠` `2♥` · 12 · bet 50",
        "Queue: Carol · bet 30",
        "Alice split.",
    )
    await s.until(lambda: s.other.deleted)
    await s.stand("Alice", "Alice", "Bob")
    await s.shows("round 2", "**Carol** bet 30")
    await s.press("Carol", "Leave")
    await s.ends_with(Alice=1000, Bob=950, Carol=1000)


@scene(5, formats=(1, 2))
async def one_player_timed_out_and_one_left(s):
    await s.redrawn(
        "Alice ran out of time and stands on 20.",
        "▶ **Bob** `10♣` `7♥` · 17 · bet 50",
        "**Carol** `K♦` `6♦` · 16 · bet 30 · left",
    )
    await s.stand("Bob")
    await s.shows("Carol left and stands on 16.")
    await s.ends_with(Alice=1100, Bob=950, Carol=970)


@scene(6, formats=(1, 2))
async def a_result(s):
    await s.redrawn(
        "**Dealer** `10♥` `9♣` · 19",
        "**Alice** `10♥` `10♣` · 20 · +100 → 1,100",
        "**Bob** `K♠` `8♥` · 18 · −50 → 950",
        "next seal 2e76bc4a284aeb2d850168109b6d6adb",
    )
    await s.press("Alice", "Play again")
    await s.shows("Waiting for **Bob**", "seal 2e76bc4a284aeb2d850168109b6d6adb")
    await s.press("Bob", "Join")
    await s.stand("Alice", "Bob")
    await s.ends_with(Alice=1200, Bob=900)


@scene(7, formats=(1, 2))
async def a_result_that_was_shown(s):
    await s.type("Alice", "blackjack")
    await s.shows("round 2", "**Alice** bet 100", "Waiting for **Bob**", "306 cards left")
    await s.press("Bob", "Join")
    await s.stand("Alice", "Bob")
    await s.ends_with(Alice=1200, Bob=900)
    assert s.board.text == OLD


@scene(8, formats=(1, 2))
async def a_round_that_was_called_off(s):
    await s.redrawn("A server manager called this round off.")
    await s.play_alone()
    await s.ends_with(Alice=1100, Bob=1000)


@scene(9, formats=(1, 2))
async def a_lobby_that_everyone_left(s):
    await s.redrawn("Everyone left before the deal.")
    await s.play_alone()
    await s.ends_with(Alice=1010)


@scene(10, formats=(1, 2))
async def a_forgotten_player_in_a_result(s):
    shown = await s.redrawn("**Someone** `Q♣` `2♠` · 12 · −50\n", "+100 → 1,100")
    assert "Bob" not in shown.text
    await s.press("Alice", "Play again")
    await s.stand("Alice")
    await s.ends_with(Alice=1200)


@scene(11, formats=(1, 2))
async def hinted_moves(s):
    await s.redrawn("**Alice** `Q♠` `3♥` `4♣` · 17", "▶ **Bob** `J♠` `6♣` · 16")
    await s.stand("Bob", "Carol")
    await s.ends_with(Alice=900, Bob=950, Carol=1030)
    # Neither Alice's hit nor Bob's stand is graded, since each of them followed a hint.
    graded = [("Alice", 1), ("Bob", 0), ("Carol", 1)]
    await s.has_rows("decisions", "totals WHERE guild = ? AND period = 0", *graded)


@scene(12, formats=(1,), other=1)
@scene(12, formats=(2,), other=-1)
async def a_turn_that_was_pinged(s):
    await s.redrawn("▶ **Alice** `Q♣` `Q♣` · 20 · bet 100", "5 minutes a move")
    await s.until(lambda: s.other.deleted)
    await s.stand("Alice", "Bob")
    await s.ends_with(Alice=1100, Bob=950)


# These are the shared and solo tables that only format 2 can hold.


@scene(19)
async def a_result_held_for_a_form(s):
    await s.redrawn(
        "**Bob**'s seat is no longer kept: too few chips for their bet.",
        "**Bob** is choosing a bet.",
        "−600 → 400",
    )
    await s.shows("round 2", "**Alice** bet 100 · seat kept")
    await s.press("Alice", "Leave")
    await s.ends_with(Alice=1100, Bob=400)


@scene(20)
async def a_lobby_with_changed_rules_and_more_bets_than_seats(s):
    await s.redrawn(
        "**Alice** bet 100\n**Bob** bet 50\nQueue: Carol · bet 30",
        "Changed: 2 decks, dealer hits soft 17, 2 seats.",
        "104 cards left",
    )
    await s.press("Alice", "Deal")
    await s.stand("Alice", "Bob")
    await s.shows("round 2", "**Carol** bet 30")
    await s.press("Carol", "Leave")
    await s.ends_with(Alice=1100, Bob=950, Carol=1000)


@scene(21)
async def a_lobby_at_last_call(s):
    await s.redrawn("Last round: Alice +100, Bob −50", "**Alice** bet 200", "Last call for **Bob**")
    await s.stand("Alice")
    await s.ends_with(Alice=1300, Bob=950)


@scene(22)
async def a_lobby_held_for_a_form(s):
    await s.redrawn("**Alice** bet 100", "**Bob** is choosing a bet.")
    await s.players["Bob"].submit(await s.press("Bob", "Change bet"), "40")
    await s.shows("**Bob** bet 40")
    await s.press("Alice", "Deal")
    await s.stand("Alice", "Bob")
    await s.ends_with(Alice=1100, Bob=960)


@scene(23)
async def a_deal_that_waits_only_for_a_form(s):
    await s.redrawn("**Alice** bet 100", "**Bob** is choosing a bet. The cards come")
    await s.stand("Alice")
    await s.ends_with(Alice=1100)


@scene(24)
async def a_lobby_after_seats_lost_to_chips_and_limits(s):
    await s.redrawn(
        "Last round: Alice −100, Bob −50, Carol −300",
        "**Alice** bet 100 · seat kept",
        "Changed: bets up to 200.",
        "**Bob**'s seat is no longer kept: too few chips for their bet.",
        "**Carol**'s seat is no longer kept: their bet is outside the limits.",
    )
    await s.type("Bob", "blackjack", bet="10")
    await s.press("Carol", "Join")
    await s.stand_and_leave("Alice")
    await s.stand("Bob", "Carol")
    await s.ends_with(Alice=1100, Bob=10, Carol=800)


@scene(25)
async def a_lobby_after_a_seat_lost_for_lack_of_company(s):
    await s.redrawn(
        "**Carol** bet 30",
        "**Alice**'s seat is no longer kept: nobody else is playing.",
        "Waiting for **Alice**",
    )
    await s.press("Alice", "Join")
    await s.stand("Alice", "Carol")
    await s.ends_with(Alice=1100, Bob=1000, Carol=970)


@scene(26)
async def a_lobby_with_only_a_kept_seat(s):
    await s.redrawn("**Alice** bet 100 · seat kept", "If nobody joins, your bet comes back")
    await s.press("Bob", "Join")
    await s.stand_and_leave("Alice")
    await s.stand("Bob")
    await s.ends_with(Alice=1200, Bob=900)


@scene(27)
async def early_choices(s):
    await s.redrawn(
        "**Bob** `7♥` `2♦` · 9 · bet 50 · will double",
        "**Carol** `J♥` `2♣` · 12 · bet 30 · will stand",
    )
    await s.stand("Alice")
    await s.shows("Bob doubled", "stands on 19", "Carol stands on 12.")
    await s.ends_with(Alice=1100, Bob=1000, Carol=970)


@scene(28)
async def a_kept_seat_whose_bet_was_changed_in_mid_round(s):
    await s.redrawn("▶ **Alice** `K♥` `J♠` · 20 · bet 100")
    await s.stand("Alice", "Bob")
    await s.shows("round 2", "**Alice** bet 80 · seat kept")
    await s.press("Alice", "Leave")
    await s.ends_with(Alice=1100, Bob=950)


@scene(29)
async def a_player_who_is_leaving(s):
    await s.redrawn("**Bob** `Q♦` `7♦` · 17 · bet 50\n")
    await s.stand("Alice", "Bob", "Carol")
    await s.shows("In: Alice 100. **Carol**: press **Play again**")
    lobby = await s.shows("round 2", "**Alice** bet 100 · seat kept")
    assert "**Bob**" not in lobby.text
    await s.press("Alice", "Leave")
    await s.ends_with(Alice=1100, Bob=950, Carol=970)


@scene(30)
async def a_player_who_cannot_pay_to_double(s):
    shown = await s.redrawn("▶ **Alice** `J♠` `Q♦` · 20 · bet 600")
    assert {"Double", "Split"}.isdisjoint(shown.buttons)
    await s.type("Alice", "stand")
    await s.ends_with(Alice=1600)


@scene(31)
async def a_result_with_kept_seats_and_a_queue(s):
    await s.redrawn("+100 → 1,100", "−50 → 950", "Queue: Carol · bet 30", "Next round")
    await s.stand("Carol")
    await s.stand_and_leave("Alice", "Bob")
    await s.ends_with(Alice=1200, Bob=900, Carol=1030)


@scene(32)
async def a_result_where_a_kept_seat_gives_way(s):
    await s.redrawn("Queue: Carol · bet 30", "Alice gives way to the queue")
    await s.shows("round 2", "▶ **Carol**", "Queue: Alice · bet 100")
    await s.type("Alice", "leave")
    await s.stand("Carol")
    await s.stand_and_leave("Bob")
    await s.ends_with(Alice=1100, Bob=900, Carol=1030)


@scene(33)
async def a_stopped_result(s):
    await s.redrawn("**Dealer** `K♠` `A♥` · blackjack", "the table waits for **Play again**")
    await s.press("Alice", "Play again")
    await s.stand_and_leave("Alice", "Bob")
    await s.ends_with(Alice=1100, Bob=950)


@scene(34)
async def a_stopped_result_that_was_shown(s):
    await s.type("Alice", "blackjack")
    await s.stand_and_leave("Alice", "Bob")
    await s.ends_with(Alice=1100, Bob=950)


@scene(35)
async def a_result_whose_next_round_was_called_off(s):
    await s.redrawn("+100 → 1,100", "The next round is called off")
    await s.press("Alice", "Play again")
    await s.shows("round 2", "Waiting for **Bob**")
    await s.press("Bob", "Join")
    await s.stand("Alice", "Bob")
    await s.ends_with(Alice=1200, Bob=900, Carol=1000)


@scene(36)
async def a_result_whose_players_were_cut_off(s):
    await s.redrawn("Alice was cut off from the table and stands on 20.", "−50 → 950")
    await s.play_alone()
    await s.ends_with(Alice=1200, Bob=950)


@scene(37)
async def a_lobby_that_could_not_be_shown(s):
    await s.redrawn("I couldn't show this table, so the round is called off.")
    await s.play_alone()
    await s.ends_with(Alice=1010)


@scene(38)
async def a_round_that_was_damaged(s):
    await s.redrawn("My record of this round was damaged")
    await s.play_alone()
    await s.ends_with(Alice=1100, Bob=1000)


@scene(39)
async def a_kept_seat_that_nobody_joined(s):
    await s.redrawn("round 2", "Nobody else came back")
    await s.play_alone()
    await s.ends_with(Alice=1200, Bob=950)


@scene(40, other=-1)
async def a_solo_round_beside_a_shared_one(s):
    await s.redrawn("round 1 · solo", "▶ **Alice** `Q♠` `4♦` · 14 · bet 70", message=s.other)
    await s.redrawn("round 2", "▶ **Bob** `J♦` `10♦` · 20 · bet 50")
    await s.press("Alice", "Hit", s.other)
    await s.shows("solo", "busts with 24")
    await s.press("Bob", "Stand", s.board)
    await s.ends_with(Alice=930, Bob=1050)


@scene(41)
async def a_solo_result(s):
    await s.redrawn("round 1 · solo", "**Alice** `10♠` `J♥` · 20 · +70 → 1,070")
    await s.press("Alice", "Play again")
    await s.stand("Alice")
    await s.shows("round 2 · solo", "+70 → 1,140")
    await s.ends_with(Alice=1140)


# These are the matches. None of them may touch a player's own chips.


async def call_another_match(s, label, rounds=3):
    await s.press("Alice", label)
    await s.shows(f"Match · {rounds} rounds", "**Alice** is in")


@scene(42, other=-1)
async def a_sign_up_that_replaced_a_lobby(s):
    await s.redrawn("This table has made way for a match.", message=s.other)
    await s.redrawn("Match · 3 rounds", "**Alice** is in\n**Bob** is in")
    await s.press("Carol", "Join")
    await s.press("Alice", "Start")
    for name, bet in [("Alice", "250"), ("Bob", "100"), ("Carol", "50")]:
        await s.press(name, bet)
    await s.stand("Alice", "Bob", "Carol")
    await s.shows("+250 → 1,250", "−100 → 900", "−50 → 950")
    await s.ends_with(Alice=1000, Bob=1000, Carol=1000)


@scene(43, other=-1)
async def a_sign_up_that_replaced_kept_seats(s):
    await s.redrawn("+100 → 1,100", "A match comes next", message=s.other)
    await s.redrawn("Match · 5 rounds", "**Alice** is in", "It takes two")
    await s.press("Bob", "Join")
    await s.press("Bob", "Start")
    await s.shows("round 1 of 5", "**Bet in secret.**")
    await s.ends_with(Alice=1100, Bob=950)


@scene(44)
async def secret_bets_with_one_placed(s):
    shown = await s.redrawn(
        "round 3 of 3", "**Alice** 1,200 (+100) · has bet ✓", "**Bob** 900 (−50)\n"
    )
    assert "bet 77" not in shown.text
    await s.press("Bob", "250")
    await s.stand("Alice", "Bob")
    await s.shows("**Alice** wins the match!", "🥇 **Alice** 1,277", "🥈 **Bob** 650")
    await s.counts_matches(("Alice", 1, 1), ("Bob", 1, 0))
    await s.ends_with(Alice=1000, Bob=1000)


@scene(45)
async def a_match_round_with_someone_asleep(s):
    await s.redrawn(
        "round 2 of 3",
        "▶ **Bob** `Q♠` `J♣` · 20 · bet 250 of 750",
        "**Carol** `J♣` `8♣` · 18 · bet 50 of 900",
        "**Alice** `10♠` `4♠` · 14 · bet 100 of 1,100",
    )
    await s.stand("Bob")
    await s.shows("Carol is away and stands on 18.")
    await s.stand("Alice")
    await s.shows("+250 → 1,000", "−50 → 850 · away", "−100 → 1,000")
    await s.ends_with(Alice=1000, Bob=1000, Carol=1000)


@scene(46)
async def between_match_rounds_with_a_bet_placed(s):
    await s.redrawn("round 2 of 3", "−50 → 900 · ✓", "+100 → 1,200", "**Bet now**")
    await s.shows("round 3 of 3", "**Bob** 900 (−50) · has bet ✓")
    await s.press("Alice", "100")
    await s.stand("Alice", "Bob")
    await s.shows("**Bob** wins the match!", "🥇 **Bob** 1,233", "🥈 **Alice** 1,100")
    await s.counts_matches(("Alice", 1, 0), ("Bob", 1, 1))
    await s.ends_with(Alice=1000, Bob=1000)


@scene(47)
async def the_last_result_of_a_match(s):
    await s.redrawn("**Alice** has won.", "+100 → 1,300", "The podium comes")
    await s.shows("🥇 **Alice** 1,300", "🥈 **Bob** 850")
    await call_another_match(s, "Rematch")
    await s.counts_matches(("Alice", 1, 1), ("Bob", 1, 0))
    await s.ends_with(Alice=1000, Bob=1000)


@scene(48)
async def a_podium(s):
    await s.redrawn("🥇 **Alice** 1,300", "🥈 **Bob** 850", "Biggest win: **Alice**, +100")
    rounds = await s.press("Bob", "Round by round")
    await s.until(lambda: "1,200" in rounds.text)
    await call_another_match(s, "Rematch")
    await s.counts_matches(("Alice", 1, 1), ("Bob", 1, 0))
    await s.ends_with(Alice=1000, Bob=1000)


@scene(49)
async def an_abandoned_match(s):
    await s.redrawn("Nobody has acted for two rounds", "−50 → 900 · away", "+50 → 1,100 · away")
    await call_another_match(s, "New match")
    await s.counts_matches()
    await s.ends_with(Alice=1000, Bob=1000)


@scene(50)
async def a_match_called_off_in_play(s):
    await s.redrawn("A server manager called this match off.")
    await call_another_match(s, "New match")
    await s.ends_with(Alice=1000, Bob=1000)


@scene(51)
async def a_match_called_off_between_rounds(s):
    await s.redrawn("round 1 of 3", "+100 → 1,100", "The match is called off.")
    await call_another_match(s, "New match")
    await s.ends_with(Alice=1000, Bob=1000)


@scene(52)
async def a_match_that_could_not_be_shown(s):
    await s.redrawn("I couldn't show this match")
    await call_another_match(s, "New match")
    await s.ends_with(Alice=1000, Bob=1000)


@scene(53)
async def a_sign_up_that_lapsed(s):
    await s.redrawn("A match takes two, so this one is off.")
    await call_another_match(s, "New match")
    await s.ends_with(Alice=1000)


@scene(54)
async def a_match_decided_by_a_forfeit_with_its_podium_unposted(s):
    await s.redrawn("Only one player is left, so this round won't be dealt.")
    await s.shows("🥇 **Bob** 950", "🥈 **Alice** 1,100 · left")
    await call_another_match(s, "Rematch")
    await s.ends_with(Alice=1000, Bob=1000)


@scene(55)
async def a_match_round_with_a_forfeit_and_a_player_all_in(s):
    await s.redrawn("12 · bet 1,000 of 1,000", "**Carol** `Q♥` `4♣` · 14 · bet 50 of 1,000 · left")
    await s.stand("Alice", "Bob")
    await s.shows("**Alice** wins the match!", "🥇 **Alice** 1,100")
    await s.ends_with(Alice=1000, Bob=1000, Carol=1000)


@scene(56)
async def a_forgotten_player_on_a_podium(s):
    await s.redrawn("🥇 **Alice** 1,300", "🥈 **Someone** 850")
    await call_another_match(s, "Rematch")
    await s.ends_with(Alice=1000)


@scene(57)
async def secret_bets_that_nobody_places(s):
    """The last bets are made again, the first seat moves on, and one silent round ends no match."""
    await s.redrawn("round 2 of 3", "**Alice** 1,100 (+100)", "**Bob** 750 (−250)")
    await s.shows("−250 → 500\n**Alice**", "−100 → 1,000", "**Bet now**")
    await s.ends_with(Alice=1000, Bob=1000)


# This is the long work that was half done. It must finish without any player's help.

SEASON_ROWS = "ledger WHERE guild = ? AND reason = 'season' GROUP BY user"


@scene(60)
async def a_reset_half_done(s):
    """It had reached Alice and Carol, who have played since. Eve came after it began."""
    seasons = [("Alice", 1, -400), ("Bob", 1, -450), ("Carol", 1, -470), ("Dan", 1, -480)]
    await s.has_rows("count(*), sum(amount)", SEASON_ROWS, *seasons)
    await s.has_rows(
        "balance, last_bet, last_daily",
        "accounts WHERE guild = ?",
        ("Alice", 1700, 200, 20812),
        ("Bob", 1000, None, None),
        ("Carol", 940, 60, None),
        ("Dan", 1000, None, None),
        ("Eve", 1960, 40, None),
    )
    totals = [("Alice", 1, 200), ("Eve", 1, -40)]
    await s.has_rows("max(rounds), max(net)", "totals WHERE guild = ? GROUP BY user", *totals)
    await s.has_rows("times", "habits WHERE guild = ?", ("Eve", 1))

    await s.redrawn("▶ **Carol** `K♥` `10♠` · 20 · bet 60")
    await s.stand("Carol")
    await s.type("Bob", "daily")
    await s.ends_with(Alice=1700, Bob=1500, Carol=1060, Dan=1000, Eve=1960)
    await s.has_rows("count(*), sum(amount)", SEASON_ROWS, *seasons)


@scene(61)
async def a_second_reset_half_done(s):
    names = NAMES[:4]
    await s.has_rows("count(*)", SEASON_ROWS, *((name, 2) for name in names))
    cleared = [(name, None, None) for name in names]
    await s.has_rows("last_bet, last_daily", "accounts WHERE guild = ?", *cleared)
    await s.has_rows("rounds", "totals WHERE guild = ?")
    await s.has_rows("times", "habits WHERE guild = ?")
    await s.ends_with(Alice=1000, Bob=1000, Carol=1000, Dan=1000)


@scene(62)
async def a_forget_half_done(s):
    await s.becomes(lambda: rows_left(s.path, guild=s.guild.id, user=s.players["Bob"].id), [])
    await s.redrawn("**Someone** `5♦` `6♦` · 11 · −50\n", "+100 → 1,100")
    await s.press("Alice", "Play again")
    await s.stand("Alice")
    await s.ends_with(Alice=1200)
    await s.has_rows("rounds, net", "totals WHERE guild = ? AND period = 0", ("Alice", 2, 200))


@scene(63, removed=True)
async def a_purge_half_done(s):
    await s.becomes(lambda: rows_left(s.path, guild=s.guild.id), [])


@scene(64)
async def a_purge_half_done_of_a_server_that_has_the_bot_again(s):
    await s.becomes(lambda: set(rows_left(s.path, guild=s.guild.id)) - {"servers"}, set())
    await s.type("Carol", "blackjack", bet="20")
    await s.shows("round 1", "**Carol** bet 20")
    await s.press("Carol", "Leave")
    await s.ends_with(Carol=1000)


@scene(65, removed=True)
async def a_server_whose_purge_is_not_due(s):
    await s.becomes(lambda: rows_left(s.path, guild=SERVER + 63), [])
    await s.ends_with(Alice=1100, Bob=950, Carol=970)
