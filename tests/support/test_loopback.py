"""The loopback Discord, against the real discord.py in another process."""

import asyncio
import os
import signal
import subprocess
import sys
from time import perf_counter
from types import SimpleNamespace

import aiohttp
import pytest
import pytest_asyncio

from tests.support.loopback import (
    FLOOR,
    BotProcess,
    Delay,
    Drop,
    Fail,
    Hang,
    LoopbackDiscord,
    RateLimit,
    Response,
)
from tests.support.loopback.identity import BOT_ID
from tests.support.loopback.launcher import HERE

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group(__name__)]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def probe(tmp_path_factory):
    async with LoopbackDiscord(shards=2, keep_uploads=True) as discord:
        discord.add_guild()
        discord.add_guild()
        command = [sys.executable, HERE / "bots" / "probe.py"]
        async with BotProcess(discord, tmp_path_factory.mktemp("probe"), command) as bot:
            yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def server(probe):
    discord = probe.discord
    guild = discord.guilds[0]
    yield SimpleNamespace(
        discord=discord, table=guild.add_channel(), alice=guild.add_player("Alice", nick="Al")
    )
    discord.faults.clear()
    discord.realistic = False
    assert not discord.violations


async def attempt(server, action, channel=None, **options):
    channel = channel or server.table
    reply = await server.alice.slash(channel, "attempt", action=action, **options)
    assert reply.type is Response.DEFERRED_MESSAGE
    return await channel.until(lambda: reply.text)


async def panel(server):
    return (await server.alice.slash(server.table, "panel")).message


async def test_the_floor_answers_clicks_across_a_kill_and_an_outage(tmp_path):
    async with LoopbackDiscord(log_calls=False, history=2) as discord:
        guild = discord.add_guild()
        table, alice = guild.add_channel(), guild.add_player("Alice")
        async with BotProcess(discord, tmp_path, FLOOR) as bot:
            for _ in range(3):
                board = (await alice.slash(table, "floor")).message
            assert await bot.kill() == -signal.SIGKILL
            await bot.restart()
            clicks = await asyncio.gather(*(alice.click(board, "Hit") for _ in range(5)))
            assert all(c.type is Response.UPDATE and c.latency > 0 for c in clicks)

            await discord.stop_listening()
            await discord.start_listening()
            await discord.until(lambda: discord.gateway.connected)
            await alice.click(board, "Hit")
            await discord.gateway.close(4004)
            assert await bot.wait() == 1
        assert (len(table.messages), discord.calls, discord.syncs) == (2, [], 2)


async def test_a_wrong_token_is_rejected(tmp_path):
    async with LoopbackDiscord() as discord:
        bot = BotProcess(discord, tmp_path, FLOOR, env={"DISCORD_TOKEN": "wrong"}).start()
        assert await bot.wait() == 1
        assert [(call.route, call.status) for call in discord.calls] == [("login", 401)]


async def test_a_process_that_cannot_be_redirected_does_not_run(tmp_path):
    env = {**os.environ, "PYTHONPATH": str(HERE / "override"), "LOOPBACK_PORT": "none"}
    run = subprocess.run([sys.executable, "-c", "import discord"], env=env, capture_output=True)
    assert run.returncode == 97
    with pytest.raises(ValueError, match="override"):
        BotProcess(LoopbackDiscord(), tmp_path, [sys.executable, "-I", "-c", "pass"]).start()


async def test_commands_reach_each_shard_with_their_options(server):
    for shard, guild in enumerate(server.discord.guilds[:2]):
        options = {"text": 5, "number": 7, "flag": True, "who": server.alice}
        reply = await server.alice.slash(guild.add_channel(voice=True), "group echo", **options)
        assert (reply.text, reply.private) == (f"'5' 7 True Al {shard}", True)
    typing = await server.alice.autocomplete(server.table, "group echo", text="5")
    assert [choice["value"] for choice in typing.choices] == ["50"]


async def test_an_upload_replaces_the_last_and_an_old_button_can_be_pressed(server):
    board = await panel(server)
    old = board.snapshot()
    await server.alice.click(board, "Count")
    await server.alice.click(board, "Count")
    assert [(file.data, file.description) for file in board.files] == [(b"xx", "alt")]
    await server.alice.click(old, "Count")
    assert (old.content, board.content) == ("0", "1")


async def test_a_modal_is_filled_in(server):
    board = await panel(server)
    await server.alice.submit(await server.alice.click(board, "Form"), "250")
    assert board.content == "250"


async def test_a_deferred_click_edits_follows_up_and_deletes(server):
    board = await panel(server)
    click = await server.alice.click(board, "Later")
    await server.table.until(lambda: not server.table.messages)
    assert board.content == "edited"
    assert [(m.text, m.private) for m in click.followups] == [("psst", True)]


async def test_the_bot_is_told_of_the_public_messages_that_it_can_see(server, probe):
    hidden = server.table.guild.add_channel()
    hidden.deny("view_channel")
    unseen = [server.alice.say(each) for each in (hidden, server.table.add_thread(private=True))]
    said = server.alice.say(server.table, "a secret")
    board = await panel(server)
    click = await server.alice.click(board, "Later")
    await probe.logged(f"Deleted {board.id}")
    assert f"Al posted {said.id}: ''" in probe.output
    assert f"Dealer posted {board.id}: '0'" in probe.output
    assert probe.output.count(f"Edited {board.id}") == 1
    assert not any(str(message.id) in probe.output for message in unseen + click.followups)


async def test_a_bot_without_the_intent_is_told_of_no_message(tmp_path, monkeypatch):
    async with LoopbackDiscord() as discord, BotProcess(discord, tmp_path, FLOOR):
        guild, events = discord.add_guild(), []
        table = guild.add_channel()
        monkeypatch.setattr(discord.gateway, "dispatch", lambda _, event, __: events.append(event))
        guild.add_player("Alice").say(table).delete()
        table.delete()
        assert events == ["CHANNEL_DELETE"]


async def test_touching_a_players_message_is_refused_and_recorded(server):
    assert await attempt(server, server.alice.say(server.table).id) == "50013"
    assert "Alice's" in server.discord.violations.pop()


async def test_repeated_late_and_expired_interactions_are_refused(server):
    def refused(interaction):
        return [c.code for c in server.discord.calls if c.interaction is interaction and c.code]

    twice = await server.alice.slash(server.table, "panel")
    twice.repeat()
    assert await server.discord.until(lambda: refused(twice)) == [40060]

    hang = server.discord.faults.add(Hang(), route="edit_response")
    expired = await server.alice.slash(server.table, "attempt", action="permissions")
    expired.expire()
    hang.release()
    assert await server.discord.until(lambda: refused(expired)) == [50027]

    server.discord.faults.add(Delay(3), route="callback", channel=server.table)
    late = server.alice.slash(server.table, "panel")
    assert not await late.answered()
    assert await server.discord.until(lambda: refused(late)) == [10062]


async def test_permissions_and_deletions_are_enforced(server):
    assert await attempt(server, "permissions") == "True True"
    assert await attempt(server, "send") == "ok"
    message = server.table.last
    message.delete()
    assert await attempt(server, message.id) == "10008"
    server.table.deny("attach_files")
    assert await attempt(server, "permissions") == "False False"
    assert await attempt(server, "send") == "50013"
    server.table.deny("view_channel")
    assert await attempt(server, "send") == "50001"


async def test_a_send_reopens_an_archived_thread_but_not_a_locked_one(server):
    thread = server.table.add_thread()
    await attempt(server, "send", thread)
    thread.archive()
    assert await attempt(server, thread.last.id, thread) == "50083"
    assert await attempt(server, "send", thread) == "ok"
    assert not thread.archived
    thread.archive(locked=True)
    assert await attempt(server, "send", thread) == "160005"


async def test_broken_limits_are_refused_and_recorded(server):
    assert await attempt(server, "send", size=0) == "50035"
    assert await attempt(server, (await panel(server)).id, size=2001) == "50035"
    assert len(server.discord.violations) == 2
    server.discord.violations.clear()


@pytest.mark.parametrize(
    ("effect", "outcome", "messages"),
    [
        (Drop(), "cut", 0),
        (Drop(after=True), "cut", 1),
        (Fail(503), "503", 0),
        (Fail(500, after=True), "ok", 1),
        (RateLimit(0.01), "ok", 1),
        (RateLimit(0.01, is_global=True), "ok", 1),
    ],
)
async def test_a_faulty_send(server, effect, outcome, messages):
    fault = server.discord.faults.add(effect, method="POST", path="/channels/*")
    assert await attempt(server, "send") == outcome
    assert (fault.hits, len(server.table.messages)) == (1, messages)


async def test_a_resume_replays_and_an_invalid_session_identifies_again(server):
    gateway = server.discord.gateway
    gateway.drop(0)
    await panel(server)
    assert (gateway.identifies, gateway.resumes) == (2, 1)
    gateway.drop(0, resumable=False)
    await server.discord.until(lambda: gateway.connected == {0, 1})
    await panel(server)
    assert (gateway.identifies, gateway.resumes) == (3, 1)


async def test_the_bot_can_tell_an_outage_from_a_removal(probe):
    guild = probe.discord.add_guild("Brief")
    guild.begin_outage()
    await probe.logged("Outage in Brief")
    guild.end_outage()
    guild.remove_bot()
    await probe.logged("Removed from Brief")


async def all_at_once(discord, method, paths, body=None):
    """The replies to calls that no library paces."""

    async def call(path):
        url = f"http://127.0.0.1:{discord.port}/api/v10{path}"
        async with session.request(method, url, json=body) as reply:
            return SimpleNamespace(status=reply.status, headers=reply.headers, **await reply.json())

    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as session:
        return await asyncio.gather(*map(call, paths))


async def burst(*calls):
    """Gives those that were refused with 429."""
    return [reply for reply in await all_at_once(*calls) if reply.status == 429]


async def test_a_realistic_call_is_slow_on_the_way_in_and_on_the_way_out():
    async with LoopbackDiscord(realistic=True) as discord:
        await burst(discord, "GET", ["/users/@me"])
        [call] = discord.calls
        assert min(call.applied_at - call.at, perf_counter() - call.applied_at) > 0.039


async def test_the_bots_token_is_good_for_fifty_calls_a_second():
    async with LoopbackDiscord(realistic=True, log_calls=False) as discord:
        [refusal] = await burst(discord, "GET", ["/users/@me"] * 51)
        assert (vars(refusal)["global"], "Via" in refusal.headers) == (True, True)
        assert 0 < refusal.retry_after <= 1
        discord.realistic = False
        assert not await burst(discord, "GET", ["/users/@me"] * 51)
        assert discord.rate_limited == 1


async def test_each_channel_takes_five_sends_and_five_edits_at_a_time():
    async def fill_both(method, paths):
        replies = await all_at_once(discord, method, paths * 6, {"content": "hello"})
        refusals = [reply for reply in replies if reply.status == 429]
        assert [vars(refusal)["global"] for refusal in refusals] == [False, False]
        assert refusals[0].headers["X-RateLimit-Remaining"] == "0"
        taken = [reply.headers for reply in replies if reply.status == 200]
        assert sorted(each["X-RateLimit-Remaining"] for each in taken) == list("0011223344")
        assert {each["X-RateLimit-Limit"] for each in taken} == {"5"}
        assert max(float(each["X-RateLimit-Reset-After"]) for each in taken) == pytest.approx(
            5, abs=0.01
        )

    async with LoopbackDiscord(realistic=True) as discord:
        channels = [discord.add_guild().add_channel() for _ in range(2)]
        await fill_both("POST", [f"/channels/{each.id}/messages" for each in channels])
        assert [len(channel.messages) for channel in channels] == [5, 5]
        await fill_both(
            "PATCH", [f"/channels/{each.id}/messages/{each.last.id}" for each in channels]
        )


async def test_each_token_has_a_bucket_of_its_own_outside_the_global_limit(server):
    replies = [await server.alice.slash(server.table, "panel") for _ in range(11)]
    paths = [f"/webhooks/{BOT_ID}/{reply.token}/messages/@original" for reply in replies]
    server.discord.realistic = True
    refusals = await burst(server.discord, "PATCH", paths * 5 + paths[:1], {"content": "hello"})
    assert [vars(refusal)["global"] for refusal in refusals] == [False]
