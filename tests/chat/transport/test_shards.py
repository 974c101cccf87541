"""Both shards play, and a round goes on when its gateway session is resumed or replaced."""

import pytest

from tests.support.loopback_driver import LoopbackDriver

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group(__name__)]


async def test_both_shards_play(loopback):
    other = LoopbackDriver(loopback.discord, loopback.bot)
    assert {loopback.guild.shard, other.guild.shard} == {0, 1}
    for each in (loopback, other):
        await each.deal("10 10")
        await each.click(each.alice, "Stand")
        assert each.chips == [1100]


async def test_a_move_made_while_the_gateway_is_down_counts_once_after_the_resume(loopback):
    await loopback.deal("2 3", draws="4 K")
    gateway = loopback.discord.gateway
    resumes = gateway.resumes
    gateway.drop(loopback.guild.shard)
    loopback.slash(loopback.alice, "hit")
    await loopback.up_to_date("hit")
    assert gateway.resumes == resumes + 1


async def test_a_round_goes_on_in_a_new_gateway_session(loopback):
    await loopback.deal("10 10")
    gateway = loopback.discord.gateway
    logins, syncs = gateway.identifies, loopback.discord.syncs
    gateway.drop(loopback.guild.shard, resumable=False)
    await loopback.until(lambda: gateway.identifies > logins)
    await loopback.click(loopback.alice, "Stand")
    await loopback.up_to_date("stand")
    assert (loopback.chips, loopback.discord.syncs) == ([1100], syncs)
