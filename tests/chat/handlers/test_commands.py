"""The commands that the bot registers, and the bets that it suggests."""

import pytest

from tests.support.loopback import Fail


async def test_autocomplete_offers_only_bets_that_can_be_made(sim):
    async def offers(typed):
        choices = await sim.alice.member.autocomplete(sim.channel, "blackjack", "bet", typed)
        return [choice["value"] for choice in choices]

    assert await offers("") == ["10", "50", "100", "250", "half", "all"]
    assert await offers("0.5K") == ["500"]
    assert await offers("7") == ["70", "700"]
    assert await offers(" H") == ["half"]
    assert await offers("2k") == []
    assert sim.alice.chips is None


async def test_the_commands_are_for_servers_only(sim):
    (sync,) = [call for call in sim.env.http_requests if call.method == "PUT"]
    assert {command["name"] for command in sync.json} == {
        *["blackjack", "hit", "stand", "double", "split", "surrender", "insurance", "leave"],
        *["chips", "daily", "stats", "leaderboard", "help", "forget", "casino"],
        *["practice", "chart", "break"],
        *["hint", "review", "verify", "match", "tournament"],
    }
    assert all(c["contexts"] == c["integration_types"] == [0] for c in sync.json)


@pytest.mark.in_process(started=False)
async def test_a_failed_registration_of_commands_doesnt_stop_play_and_is_tried_again(loopback):
    await loopback.bot.start()
    await loopback.bot.stop()
    loopback.discord.faults.add(Fail(503), route="sync")
    await loopback.bot.start()
    await loopback.deal("10 10")
    await loopback.click(loopback.alice, "Stand")
    assert (loopback.chips, loopback.discord.syncs) == ([1100], 1)
    loopback.bot.skip(300)
    await loopback.until(lambda: loopback.discord.syncs == 2)
