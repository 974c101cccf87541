import re

import pytest

from tests.host.hosting import BOT, ScriptedRound, sql
from tests.support.loopback import BotProcess, Fail
from tests.support.loopback import permissions as may


@pytest.fixture
def tls(certificate):
    return certificate


@pytest.fixture
def channel(discord):
    discord.application["bot_public"] = False
    return discord.add_guild("Ночь").add_channel()


@pytest.fixture
def doctor(discord, tmp_path):
    async def run(*arguments, clock_off=None, **env):
        """The lines that are not "ok"; the exit code must agree with them."""
        env = {"BLACKJACK_BACKUPS": "backups", **env}
        command = [BOT, "doctor", *arguments]
        process = BotProcess(discord, tmp_path, command, env=env, clock_off=clock_off).start()
        code, run.output = await process.wait(), process.output
        assert discord.token not in run.output
        assert code == ("FAULT" in run.output) == ("All clear" not in run.output), run.output
        return "\n".join(line for line in run.output.splitlines()[:-1] if line[:3] != "ok ")

    return run


async def test_all_is_clear_and_nothing_is_left_behind(doctor, discord, channel, tmp_path):
    assert await doctor("--channel", channel.id) == ""
    assert re.findall(r"(?m)^ok +([\w ]+):", doctor.output) == [
        *["Settings", "Database", "Backups", "Network", "Certificates", "Clock", "Token"],
        *["Public Bot", "Interactions URL", "Commands", "Permissions", "Channel"],
    ]
    assert re.search(r"posted in \d+ ms, edited in \d+ ms, deleted in \d+ ms", doctor.output)
    changes = [call for call in discord.calls if call.method != "GET"]
    assert [(call.route, bool(call.uploads)) for call in changes] == [
        ("send", True),
        ("edit", True),
        ("delete", False),
    ]
    assert channel.messages == []
    assert [path.suffix for path in tmp_path.iterdir()] == [".log"]


async def test_a_running_bot_is_not_disturbed(doctor, launch, discord, channel):
    game = ScriptedRound(discord)
    bot = await launch().ready()
    await game.begin(bot.database)
    before = discord.counts["gateway"], discord.syncs
    assert await doctor("--channel", game.channel.id) == ""
    assert "with 2 account(s)" in doctor.output
    await game.finish()
    assert (discord.counts["gateway"], discord.syncs) == before
    assert "WARNING" not in bot.output

    await bot.stop()
    sql(bot.database, "UPDATE accounts SET balance = 5")
    assert re.match("FAULT Database: User .* has a balance of 5", await doctor())


@pytest.mark.parametrize(
    ("env", "found"),
    [
        ({"BLACKJACK_LOG_LEVEL": "loud"}, "FAULT Settings: BLACKJACK_LOG_LEVEL"),
        ({"HTTPS_PROXY": "socks5://127.0.0.1:1"}, "FAULT Settings: HTTPS_PROXY"),
        ({"BLACKJACK_DB": "nowhere/x.db"}, "FAULT Database: .*nowhere/x.db can't be written"),
        ({"BLACKJACK_DB": "junk"}, "FAULT Database: .*is damaged"),
        ({"BLACKJACK_BACKUPS": "junk/daily"}, "FAULT Backups: .*can't be written"),
        ({"BLACKJACK_BACKUPS": "off"}, "note  Backups: none"),
        ({"clock_off": -300}, r"FAULT Clock: \d+ s behind"),
        ({"SSL_CERT_FILE": None}, "FAULT Certificates: .*isn't trusted"),
        ({"DISCORD_TOKEN": None}, "FAULT Token: .*is not set"),
        ({"DISCORD_TOKEN": "an.old.one"}, "FAULT Token: Discord rejected"),
    ],
)
async def test_a_fault_at_home_gets_its_one_line(doctor, channel, tmp_path, env, found):
    (tmp_path / "junk").write_text("no database " * 20)
    assert re.fullmatch(f"{found}.*", await doctor(**env))
    assert "an.old.one" not in doctor.output


async def test_each_setting_in_the_portal_gets_its_one_line(doctor, discord, channel):
    discord.application |= {
        "bot_public": True,
        "bot_require_code_grant": True,
        "interactions_endpoint_url": "https://a.invalid",
    }
    lines = [
        "note  Public Bot: on.*Install Link to None.*",
        "FAULT Invite link: .*Code Grant.*",
        "FAULT Interactions URL: .*Clear.*",
    ]
    assert re.fullmatch("\n".join(lines), await doctor())


async def test_leftover_commands_are_named_and_removed_only_when_asked(doctor, channel):
    channel.guild.commands = [
        {"id": "1", "application_id": "2", "name": "blackjack", "description": "An old one"}
    ]
    found = await doctor(PYTHONIOENCODING="ascii")
    assert re.fullmatch(r"FAULT Commands: .*/blackjack in '\\u041d.*--remove-leftovers.", found)
    assert channel.guild.commands
    assert await doctor("--remove-leftovers") == ""
    assert channel.guild.commands == []


async def test_a_server_that_allows_no_commands_is_named_and_the_rest_is_checked(
    doctor, discord, channel
):
    discord.faults.add(Fail(403, code=50001), route="guild_commands")
    assert re.fullmatch("FAULT Commands: 'Ночь' doesn't allow the bot any. Open .*", await doctor())
    assert "ok    Permissions" in doctor.output
    assert re.search(r"Settings: .* as there is no .*\.env", doctor.output)


async def test_no_server_a_weak_role_and_no_network_are_found(doctor, discord, channel):
    channel.guild.everyone &= ~(may.VIEW | may.SEND_IN_THREADS)
    assert "in 'Ночь' the bot lacks View Channel, Send Messages in Threads. Open" in await doctor()
    channel.guild.remove_bot()
    assert "FAULT Servers: the bot is in none. Open https://discord.com/" in await doctor()
    await discord.stop_listening()
    assert "FAULT Network: Can't reach Discord" in await doctor()


async def test_what_is_wrong_with_a_channel_is_named(doctor, discord, channel):
    assert "knows no channel 5" in await doctor("--channel", 5)
    discord.faults.add(Fail(403, code=50013), route="edit")
    assert "refused the sample board" in await doctor("--channel", channel.id)
    assert channel.messages == []
    channel.deny("embed_links", "attach_files")
    assert "lacks Embed Links, Attach Files there" in await doctor("--channel", channel.id)
    assert "mention it" in await doctor("--channel", channel.add_thread(private=True).id)
