"""Both shards play, and a round goes on when its gateway session is resumed or replaced."""

import pytest

from tests.support.loopback_driver import Room

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group(__name__)]


async def test_both_shards_play(room):
    other = Room(room.discord, room.database)
    assert {room.guild.shard, other.guild.shard} == {0, 1}
    for each in (room, other):
        await each.deal("10 10")
        await each.click(each.alice, "Stand")
        assert each.chips == [1100]


async def test_a_move_made_while_the_gateway_is_down_counts_once_after_the_resume(room):
    await room.deal("2 3", draws="4 K")
    gateway = room.discord.gateway
    resumes = gateway.resumes
    gateway.drop(room.guild.shard)
    room.slash(room.alice, "hit")
    await room.level("hit")
    assert gateway.resumes == resumes + 1


async def test_a_round_goes_on_in_a_new_gateway_session(room):
    await room.deal("10 10")
    gateway = room.discord.gateway
    logins, syncs = gateway.identifies, room.discord.syncs
    gateway.drop(room.guild.shard, resumable=False)
    await room.until(lambda: gateway.identifies > logins)
    await room.click(room.alice, "Stand")
    await room.level("stand")
    assert (room.chips, room.discord.syncs) == ([1100], syncs)
