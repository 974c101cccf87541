"""Each test here fails if discord.py changes an internal that `internals.py` relies on."""

import inspect
import logging

import discord
import pytest

from bot.chat.transport import internals


def test_the_library_still_warns_about_voice_only_if_these_flags_are_set(monkeypatch, caplog):
    for flag in ("warn_nacl", "warn_dave"):
        monkeypatch.setattr(discord.VoiceClient, flag, True)
    internals.silence_voice_warnings()
    with caplog.at_level(logging.WARNING):
        discord.Client(intents=discord.Intents(guilds=True))
    assert caplog.text == ""


def test_the_library_still_words_its_endpoint_warning_so():
    lines = inspect.getsource(discord.Client.login).splitlines()
    assert sum(map(internals.is_endpoint_warning, lines)) == 1


def test_the_library_still_retries_a_shard_by_recursion_after_a_fixed_wait():
    source = inspect.getsource(discord.AutoShardedClient.launch_shard)
    assert f"asyncio.sleep({internals.LIBRARY_WAIT}.0)" in source
    assert "self.launch_shard(" in source


def test_the_library_still_reconnects_by_this_error():
    assert internals.Reconnecting.__name__ in inspect.getsource(discord.shard.Shard.worker)


@pytest.mark.in_process
async def test_a_response_is_found_by_its_token_alone(loopback):
    sent = await loopback.slash(loopback.alice, "blackjack")
    found = await internals.fetch_response(loopback.bot.client, sent.token)
    assert int(found["id"]) == sent.message.id


@pytest.mark.in_process
async def test_a_heartbeat_can_be_sent_on_demand_and_its_answer_is_noticed(loopback):
    socket = internals.socket_of(loopback.bot.client, 0)
    assert await internals.answers_heartbeat(socket, 30)
    loopback.discord.gateway.silence()
    assert not await internals.answers_heartbeat(socket, 0.1)


@pytest.mark.in_process
async def test_the_commands_are_sent_just_as_the_library_would_send_them(loopback):
    ours = loopback.discord.commands
    await loopback.bot.client.tree.sync()
    assert loopback.discord.commands == ours and loopback.discord.syncs == 2


@pytest.mark.in_process
async def test_the_address_is_the_one_that_the_library_calls(loopback):
    assert f":{loopback.discord.port}/" in internals.api_url()
