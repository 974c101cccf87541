"""A database of each format (see keep_format.py). These expectations never change."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.casino import Casino, Clock
from bot.casino.accounts import access, chips, stats
from bot.casino.admin.audit import audit
from bot.casino.bets import BetRequest
from bot.casino.learning import reviews
from bot.casino.matches import secret_bets
from bot.casino.play import betting, outages, playing, presence, timeouts
from bot.casino.players import NOBODY
from bot.casino.refusals import JustForgot
from bot.casino.session import DAY
from bot.casino.table import storage
from bot.casino.table.phases import Lobby
from bot.game import Move
from bot.language import ENGLISH, catalogues
from bot.render import words
from bot.render.replies.statistics import stats_page
from bot.store import Database, StoreError, boards, restrictions
from bot.store.boards import PendingPost
from bot.store.file import files
from bot.store.restrictions import Restriction
from tests.support.loopback import BotProcess, Channel, LoopbackDiscord, Message
from tests.support.loopback.world import TEXT
from tools.keep_format import ALICE, BOB, CAROL, FAY, GUS, HAL

DATA = Path(__file__).parent / "data"
every_format = pytest.mark.parametrize("number", range(1, len(files.migrations()) + 1))


def copy_of(number, folder):
    return Path(shutil.copy(DATA / f"format-{number}.sqlite", folder / "blackjack.db"))


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


@every_format
async def test_it_is_checked_as_it_is_and_opens_whole(number, tmp_path):
    path = copy_of(number, tmp_path)
    assert audit(path) == (3 if number == 1 else 8, [])
    async with Database.open(path) as database:
        run = Casino(database, Clock(lambda: 1_798_200_000)).run
        purses = [(await run(chips.count, caller))[:2] for caller in (ALICE, BOB, CAROL)]
        assert purses == [(850, 100), (1450, 25), (930, 70)]
        totals, habit = await run(stats.of_player, 1, ALICE.player.id)
        assert (totals.hands, totals.net, totals.decisions) == (5, -50, 4)
        assert " on hard 12," in stats_page(ENGLISH, ALICE.player, totals, habit).fields[-1][1]
        assert [row.number for row in await run(reviews.ungraded)] == [4, 5]
        past = [(await run(reviews.find, BOB, number)).round for number in range(1, 6)]
        assert [round_.payout(0) for round_ in past] == [100, 100, 0, 0, 0]
        table = await run(storage.load, 10)
        assert table.dealt.round.shoe.seal == "f63417b26fdfd5abe31a1a0b710a8f58"
        assert [timer.seconds for timer in table.countdown.timers] == [45]
    assert audit(path).problems == []


async def test_format_2_holds_a_match_with_a_secret_bet_and_a_champion(tmp_path):
    async with Database.open(copy_of(2, tmp_path)) as database:
        run = Casino(database, Clock(lambda: 1_798_200_000)).run
        table = await run(storage.load, GUS.channel)
        ranking = await run(stats.ranking, 3, 0, stats.Measure.WINNINGS, stats.Period.ALL_TIME)
    assert [(e.player, e.last_bet) for e in table.mode.match.entrants] == [
        (GUS.player, 250),
        (HAL.player, 100),
    ]
    assert (table.mode.match.played, table.lineup.bet_of(HAL.player.id).chips) == (1, 77)
    assert [[place.user for place in past.champions] for past in ranking.past] == [[GUS.player.id]]


async def test_format_2s_solo_round_and_match_wait_after_a_late_upgrade_and_then_play_on(tmp_path):
    path = copy_of(2, tmp_path)
    async with Database.open(path) as database:
        run = Casino(database, Clock(lambda: 1_798_200_000 + DAY)).run
        solo, match = await run(storage.load_for, FAY), await run(storage.load_for, GUS)
        await run(outages.suspend_idle, [solo.id, match.id])
        for table in (solo, match):
            assert (await run(storage.load_by_id, table.id)).countdown.suspended
        assert (await run(playing.play, FAY, Move.STAND, solo.decision)).dealt.round.over
        await run(presence.wake, match.id, GUS.player.id)
        (pause,) = (await run(secret_bets.bet, GUS, BetRequest(60))).countdown.timers
        await run(timeouts.time_out, match.id, pause)
        dealt = (await run(storage.load_for, GUS)).dealt
    assert [seat.bet for seat in dealt.round.seats] == [77, 60]
    assert audit(path).problems == []


async def test_an_account_in_format_2s_unranked_day_keeps_its_chips_and_plays_on(tmp_path):
    path, until = copy_of(2, tmp_path), 1_798_200_000 + DAY
    with closing(sqlite3.connect(path)) as db, db:
        for user, ends in [(BOB.player.id, until), (999, until + 5)]:
            restrictions.put(db, 1, user, Restriction.FORGOT, ends)
        db.execute("UPDATE accounts SET unranked_until = ? WHERE user = ?", (until, BOB.player.id))
    async with Database.open(path) as database:
        run = Casino(database, Clock(lambda: until - 10)).run
        assert await run(access.refusal_for, 1, BOB.player.id) is None
        assert await run(access.refusal_for, 1, 999) == JustForgot(until + 5)
        later = Casino(database, Clock(lambda: until + 1)).run
        await later(betting.check_not_meant_for_match, BOB)
        assert (await later(chips.count, BOB)).balance == 1450


async def test_what_format_1_kept_in_english_is_kept_in_no_language(tmp_path):
    path = copy_of(1, tmp_path)
    hands = {"a pair of aces": "pairs:1", "a pair of 10s": "pairs:10", "a pair of 8s": "pairs:8"}
    hands |= {"soft 18": "soft:18", "hard 16": "hard:16", "": ""}
    for n, hand in enumerate(hands):
        sql(path, "INSERT INTO habits VALUES (9, ?, ?, 'hit', 'stand', 1, 2.5)", n, hand)
    forgotten = "json_set(state, '$.seats[0][0]', json('[0, \"Someone\", \"someone\"]'))"
    sql(path, f"UPDATE tables SET state = {forgotten} WHERE channel = 10")
    async with Database.open(path) as database:
        player = (await Casino(database).run(storage.load, 10)).dealt.seats[0].player
    kept = sql(path, "SELECT hand FROM habits WHERE guild = 9 ORDER BY user")
    assert [hand for (hand,) in kept] == list(hands.values())
    assert player == NOBODY
    assert words.name(catalogues.find("de"), player) == "Jemand"


def old_board(channel, message_id, *custom_ids):
    """A message as an earlier version left it. Each button is labelled with its id."""
    message = Message(channel)
    message.id = message_id
    buttons = [{"type": 2, "style": 1, "label": name, "custom_id": name} for name in custom_ids]
    message.write({"content": "old", "components": [{"type": 1, "components": buttons}]}, [])
    channel.post(message)
    return message.snapshot()


@every_format
async def test_its_hand_line_and_lobby_play_on_from_their_redrawn_boards(number, tmp_path):
    path = copy_of(number, tmp_path)
    async with LoopbackDiscord() as discord:
        guild = discord.add_guild()
        guild.id = 1
        table, lobby = Channel(guild, "table", TEXT), Channel(guild, "lobby", TEXT)
        table.id, lobby.id = 10, 11
        for channel in (table, lobby):
            guild.register(channel)
        alice, bob, carol = (
            guild.add_player(caller.player.name, user_id=caller.player.id)
            for caller in (ALICE, BOB, CAROL)
        )
        old = old_board(table, 1006, "bj:stand:6:1")
        async with BotProcess(discord, tmp_path, clock_off=1_798_200_060 - time.time()) as bot:
            await table.until(lambda: "Alice" in old.live.text)
            assert "`K♣` `K♦` · 20 · bet 50 ◀\n↳ `J♣` · 10 · bet 50" in old.live.text
            assert "Carol · bet 30" in old.live.text
            stale = await alice.click(old, "bj:stand:6:1")
            assert "Type `/blackjack` for the table" in stale.text
            for player in (alice, alice, bob):
                await player.click(old.live, "Stand")
            await table.until(lambda: "→ 1,050" in old.live.text)
            assert "→ 1,500" in old.live.text
            await table.until(lambda: "round 8" in table.last.text)
            assert "**Carol** bet 30" in table.last.text

            await lobby.until(lambda: lobby.last)
            await carol.click(lobby.last, "Leave")
            await lobby.until(lambda: any("Everyone left" in m.text for m in lobby.messages))
            assert "ERROR" not in bot.output
    assert sql(path, "SELECT balance, staked FROM accounts WHERE user = 103") == [(970, 30)]
    assert audit(path).problems == []


async def test_format_1s_messages_and_results_are_carried_over(tmp_path):
    path = copy_of(1, tmp_path)
    (state,) = [
        json.loads(row[0]) for row in sql(path, "SELECT state FROM tables WHERE number = 6")
    ]
    busy = state | {"posted": [1006, 1008, [1001, 1002], ["a-token", "nonce:ab"], False]}
    sql(path, "UPDATE tables SET state = ? WHERE number = 6", json.dumps(busy))
    stands = [[seat, "stand", "alone", True] for seat in (0, 0, 1)]
    result = state | {
        "moves": state["moves"] + stands,
        "waiting": [],
        "next_shoe": state["shoe"],
        "regulars": [[101, "Al 🎲", "alice"]],
    }
    sql(path, "INSERT INTO tables VALUES (12, 5, 1, 0, 1798200000, ?)", json.dumps(result))
    async with Database.open(path) as database:
        (row, posts), (lobby, _) = await database.transact(boards.load_all)
        finished = await Casino(database, Clock(lambda: 1_798_200_000)).run(storage.load, 12)
    assert (row.message, set(row.pending_deletes)) == (1006, {1001, 1002, 1008})  # 1008: its ping
    assert posts == [PendingPost("a-token", True), PendingPost("nonce:ab", False)]
    assert lobby.message is None
    assert (finished.phase.ended_at, finished.dealt.round.over) == (1798200000, True)
    assert [player.name for player in finished.lineup.expected] == ["Al 🎲"]


async def test_a_damaged_table_does_not_stop_the_migration(tmp_path):
    path = copy_of(1, tmp_path)
    sql(path, "UPDATE tables SET state = '{' WHERE number = 6")
    async with Database.open(path) as database:
        assert isinstance((await Casino(database).run(storage.load, 11)).phase, Lobby)


async def test_a_migration_that_fails_at_its_last_step_leaves_format_1(tmp_path, monkeypatch):
    path, (*others, last) = copy_of(1, tmp_path), files.migrations()
    before = sql(path, "SELECT * FROM tables")
    monkeypatch.setattr(files, "migrations", lambda: [*others, f"{last}; SELECT no_such_thing"])
    with pytest.raises(StoreError):
        async with Database.open(path):
            pass
    assert (sql(path, "PRAGMA user_version"), sql(path, "SELECT * FROM tables")) == ([(1,)], before)


async def test_format_2s_seats_keep_their_count_of_rounds_for_the_queue(tmp_path):
    async with Database.open(copy_of(2, tmp_path)) as database:
        table = await Casino(database).run(storage.load, ALICE.channel)
    counts = [(seat.bet.rounds_played, seat.rounds_in_a_row) for seat in table.dealt.seats]
    assert counts == [(5, 6), (5, 6)]
