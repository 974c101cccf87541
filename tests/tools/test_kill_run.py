"""A short kill run, and proof that each of its checks can fail."""

import asyncio
from dataclasses import replace

import pytest

from bot.casino.accounts import chips
from bot.casino.play import playing
from bot.casino.players import Caller, Player
from bot.casino.table import storage
from bot.casino.table.model import Seen
from bot.game import Move
from bot.store import accounts, shown_results, totals
from bot.store.accounts import LedgerReason
from tests.support.loopback import Message
from tests.support.loopback.launcher import INSTALLED
from tests.support.loopback_driver import tamper
from tests.support.simcord_driver import stack
from tests.support.stacking import dealing_order
from tools.kill_run.crowd import Choice, Pressed
from tools.kill_run.soak import run, soaking

pytestmark = pytest.mark.slow


async def test_nothing_is_lost_doubled_or_left_behind_by_a_kill(tmp_path):
    async with soaking(tmp_path, seed=6) as soak:
        assert await run(soak, kills=8) == []
    assert soak.witness.counts["rounds"]
    assert sum(party.counts["private boards"] for party in soak.hosts)


async def test_the_run_notices_each_kind_of_damage(tmp_path):
    async with soaking(tmp_path, seed=6) as soak:
        party, database = soak.parties[0], soak.bot.database
        channel, (player,) = party.channel, party.players.values()
        caller = Caller(channel.guild.id, channel.id, Player(player.id, player.name, ""))

        async def noticed():
            return "\n".join(await soak.check(patience=0))

        await player.slash(channel, "blackjack")
        assert await soak.check() == []
        tamper(database, stack, channel.id, dealing_order(["2 3"], "10 7", "2 2"))
        await player.click(channel.last, "Deal")
        assert await soak.check() == []

        dealt = tamper(database, storage.load, channel.id)
        party.pressed.add(Pressed(player.id, dealt.number, 0, Move.HIT))
        party.double_taps.append(await player.click(channel.last, "Hit"))
        await channel.until(lambda: "drew" in channel.last.text)
        tamper(database, storage.save, dealt)
        found = await noticed()
        assert "lost: round 1 showed" in found
        assert "not ignored: the second half of a double tap" in found
        assert "round 1 is behind" in found

        tamper(database, playing.play, caller, Move.HIT, Seen(dealt.number, 0))
        assert "applied twice" not in await noticed()
        tamper(database, playing.play, caller, Move.HIT, Seen(dealt.number, 1))
        assert "applied twice" in await noticed()

        tamper(
            database,
            lambda s: accounts.transfer(
                s.db, caller.guild, player.id, LedgerReason.PAYOUT, 5, at=0
            ),
        )
        assert "not paid once" in await noticed()

        tamper(database, lambda s: s.db.execute("UPDATE accounts SET balance = balance + 1"))
        assert "ledger: " in await noticed()

        twin = Message(channel)
        twin.embeds, twin.components = channel.last.embeds[:], channel.last.components
        channel.post(twin)
        assert "round 1 has 2 boards" in await noticed()


async def test_the_run_notices_a_lost_early_choice_or_withdrawal_and_a_stale_solo_board(tmp_path):
    async with soaking(tmp_path, seed=6) as soak:
        party, database = soak.parties[3], soak.bot.database
        channel, (first, second, third) = party.channel, party.players.values()
        await first.slash(channel, "blackjack")
        await second.slash(channel, "blackjack")
        assert await soak.check() == []
        tamper(database, stack, channel.id, dealing_order(["2 3", "4 5"], "10 7", "2 2"))
        await first.click(channel.last, "Deal")
        assert await soak.check() == []

        dealt = tamper(database, storage.load, channel.id)
        presses = party.chosen[second.id, dealt.number]

        async def press_hit():
            presses.append(Choice(Move.HIT, [await second.click(channel.last, "Hit")]))

        await press_hit()
        chosen = tamper(database, storage.load, channel.id)
        tamper(
            database,
            storage.save,
            chosen.with_dealt(replace(chosen.dealt, seats=dealt.dealt.seats)),
        )
        assert f"lost: {second.name}'s early hit" in "\n".join(await soak.check(patience=0))
        tamper(database, storage.save, chosen)

        await press_hit()
        assert "will hit" not in channel.last.text
        assert await soak.check() == []
        await press_hit()
        await press_hit()
        withdrawn = tamper(database, storage.load, channel.id)
        tamper(
            database,
            storage.save,
            withdrawn.with_dealt(replace(withdrawn.dealt, seats=chosen.dealt.seats)),
        )
        assert f"lost: {second.name}'s early hit" in "\n".join(await soak.check(patience=0))
        tamper(database, storage.save, withdrawn)

        solo = await third.slash(channel, "blackjack", solo=True)
        assert await soak.check() == []
        solo.message.embeds = [solo.message.embed | {"description": "stale"}]
        assert "round 2 is behind" in "\n".join(await soak.check(patience=0))


async def test_the_run_notices_a_frame_with_a_net_or_a_balance_and_an_untidied_result(tmp_path):
    async with soaking(tmp_path, seed=6, command=INSTALLED) as soak:
        party, database = soak.parties[0], soak.bot.database
        channel, (player,) = party.channel, party.players.values()
        await player.slash(channel, "blackjack")
        assert await soak.check() == []
        tamper(database, stack, channel.id, dealing_order(["A K"], "10 A", ""))
        deal = await player.click(channel.last, "Deal")
        (call,) = [call for call in soak.discord.calls if call.interaction is deal]
        assert await soak.check() == []

        (embed,) = call.message_body["embeds"]
        frame = embed["description"]
        for leak in ("+10", "−10", "→ 990"):
            embed["description"] = f"{frame}\n{leak}"
            soak.discord.calls.append(call)
            assert "given away" in "\n".join(await soak.check(patience=0))

        old = channel.last.snapshot()
        tamper(database, stack, channel.id, dealing_order(["A K"], "10 7", ""))
        await player.slash(channel, "blackjack")
        await channel.until(lambda: old.live.deleted)
        tamper(database, lambda s: shown_results.delete(s.db, old.id))
        result = channel.last
        channel.forget(result)
        channel.post(old)
        channel.post(result)
        assert "round 1 is not tidied" in "\n".join(await soak.check(patience=0))


async def test_the_run_notices_a_podium_that_is_posted_twice_or_not_at_all(tmp_path):
    async with soaking(tmp_path, seed=6) as soak:
        party = soak.contests[0]
        channel, (first, second) = party.channel, party.players.values()
        await first.slash(channel, "match")
        await second.click(channel.last, "Join")
        await first.click(channel.last, "Start")
        for player in (first, second):
            await player.slash(channel, "blackjack", bet="50")
        async with asyncio.timeout(60):
            while not party.podiums:  # `/leave` is refused until its hand is on screen.
                for player in (first, second):
                    await party.leave(player)
                await asyncio.sleep(1)
        assert await soak.check() == []

        (podium,) = party.podiums
        twin = Message(channel)
        twin.embeds, twin.components = podium.embeds[:], podium.components
        channel.post(twin)
        channel.forget(twin)
        assert "podium 1 was posted 2 times" in await soak.check(patience=0)
        party.podiums.pop()
        tamper(soak.bot.database, count_a_match, channel.guild.id, first.id)
        assert f"{first.name} has 1 matches and 0 podiums" in await soak.check(patience=0)


async def test_the_run_notices_damage_to_a_tournaments_hand_podium_or_prize(tmp_path):
    async with soaking(tmp_path, seed=6) as soak:
        party, database = soak.hosts[0], soak.bot.database
        channel, guild = party.channel, party.channel.guild.id

        async def noticed():
            return "\n".join(await soak.check(patience=0))

        await party.start_tournament(hours=3)
        (tournament,) = party.tournaments
        entrant = tournament.entrants[0]
        caller = Caller(guild, channel.id, Player(entrant.player.id, entrant.player.name, ""))
        await entrant.act()
        before_the_bet = tamper(database, storage.load_entrants_table, caller)
        while not (entrant.referee.has_open_hand or entrant.referee.nets):
            await entrant.act()
        assert await soak.check() == []

        shown = tamper(database, storage.load_entrants_table, caller)
        tamper(database, storage.save, before_the_bet)
        assert "lost or applied twice" in await noticed()
        tamper(database, storage.save, shown)
        entrant.problems.clear()

        await channel.until(lambda: tournament.podiums, 60)
        assert await soak.check() == []
        (podium,) = tournament.podiums
        channel.post(podium.snapshot())
        assert "podium was posted 2 times" in await noticed()
        podium.embeds = [podium.embed | {"description": "🏆\n🥇 **Nobody** 1"}]
        assert "a tournament's podium shows" in await noticed()
        tournament.messages = [each for each in tournament.messages if each is not podium]
        assert await soak.check() == []
        tamper(database, chips.give, guild, caller.player.id, LedgerReason.PRIZE, 500)
        assert "was paid [500, 500]" in await noticed()


def count_a_match(s, guild, user):
    totals.save(s.db, guild, totals.ALL_TIME, user, totals.Totals(matches=1))
