import os
import re
import time

import pytest

from bot.store import Database
from tests.host.hosting import ScriptedRound, sql
from tests.support.loopback import Fail, Hang, Page, RateLimit

pytestmark = pytest.mark.slow

NO_ROOM = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
"""
NO_FONT = "import PIL.ImageFont; PIL.ImageFont.truetype = None"
BUG_THAT_QUOTES_THE_TOKEN = """
from bot.host.doctor import connection_checks
connection_checks.portal = lambda client: {}[client.http.token]
"""
LITTLE_ROOM = """
import shutil, types
shutil.disk_usage = lambda _: types.SimpleNamespace(free=1000)
"""
IMPATIENT = "import bot.host.doctor; bot.host.doctor.TIMEOUT_SECONDS = 3"


@pytest.fixture
def tls(certificate):
    return certificate


async def test_all_is_clear_and_nothing_is_left_behind(doctor, discord, channel, tmp_path):
    assert await doctor("--channel", channel.id) == ""
    assert re.findall(r"(?m)^ok +([\w ]+):", doctor.output) == [
        *["Settings", "Database", "Backups", "Dealing", "Network", "Clock", "Token"],
        *["Gateway", "Portal", "Commands", "Servers", "Channel"],
    ]
    assert re.search(r"posted in \d+ ms, edited in \d+ ms, deleted in \d+ ms", doctor.output)
    changes = [call for call in discord.calls if call.method != "GET"]
    assert [(call.route, bool(call.uploads)) for call in changes] == [
        ("send", True),
        ("edit", True),
        ("delete", False),
    ]
    assert (channel.messages, discord.gateway.identifies) == ([], 0)
    assert "1,000 of the day's 1,000 logins are left" in doctor.output
    assert [path.suffix for path in tmp_path.iterdir()] == [".log"]


async def test_a_running_bot_is_not_disturbed(doctor, launch, discord, channel):
    game = ScriptedRound(discord)
    bot = await launch().ready()
    await game.slash(game.alice, "casino settings", turn_seconds=600)
    await game.begin(bot.database)
    await bot.logged("Made the backup")
    before = discord.gateway.identifies, discord.syncs
    assert await doctor("--channel", game.channel.id) == ""
    assert "with 2 account(s), and a bot is running on it" in doctor.output
    assert re.search(r"Backups: the newest in .* is \d+ (s|min) old", doctor.output)
    await game.finish()
    assert (discord.gateway.identifies, discord.syncs) == before
    assert "WARNING" not in bot.output

    (backup,) = bot.database.with_name("backups").iterdir()
    os.utime(backup, (time.time() - 3.5 * 24 * 3600,) * 2)
    assert re.fullmatch(
        "FAULT Backups: .* is 3 days old, although the bot is running.*", await doctor()
    )

    await bot.stop()
    sql(bot.database, "UPDATE accounts SET balance = 5")
    assert re.fullmatch("FAULT Database: User .* has a balance of 5.*", await doctor())
    assert "3 days old, and the bot makes one when it starts" in doctor.output


@pytest.mark.parametrize(
    ("env", "found"),
    [
        ({"BLACKJACK_LOG_LEVEL": "loud"}, "FAULT Settings: BLACKJACK_LOG_LEVEL"),
        ({"HTTPS_PROXY": "socks5://127.0.0.1:1"}, "FAULT Settings: HTTPS_PROXY"),
        ({"BLACKJACK_DB": "nowhere/x.db"}, "FAULT Database: .*nowhere/x.db can't be written"),
        ({"BLACKJACK_DB": "junk"}, "FAULT Database: .*is damaged"),
        ({"BLACKJACK_DB": "locked.db"}, "FAULT Database: .*locked.db-lock can't be written"),
        ({"BLACKJACK_DB": "link.db"}, "FAULT Database: .*unmounted/x.db can't be written"),
        ({"BLACKJACK_DB": "a.db"}, "FAULT Database: .*a.db-lock should be an empty file"),
        ({"setup": NO_ROOM, "BLACKJACK_BACKUPS": "."}, "FAULT Database: SQLite can't write in"),
        ({"setup": NO_FONT}, "FAULT Dealing: .*Install the bot again"),
        ({"setup": BUG_THAT_QUOTES_THE_TOKEN}, r"FAULT Portal: .*KeyError\('\[hidden\]'\)"),
        ({"BLACKJACK_BACKUPS": "junk/daily"}, "FAULT Backups: .*can't be written"),
        ({"BLACKJACK_BACKUPS": "off"}, "note  Backups: none"),
        ({"clock_off": -300}, r"FAULT Clock: \d+ s behind"),
        ({"SSL_CERT_FILE": None}, "FAULT Network: .*isn't trusted"),
        ({"DISCORD_TOKEN": None}, "FAULT Token: .*is not set"),
        ({"DISCORD_TOKEN": "an.old.one"}, "FAULT Token: Discord rejected"),
    ],
)
async def test_a_fault_at_home_gets_its_one_line(doctor, channel, tmp_path, env, found):
    (tmp_path / "junk").write_text("no database " * 20)
    (tmp_path / "locked.db-lock").mkdir()
    (tmp_path / "a.db-lock").write_text("no lock " * 20)
    (tmp_path / "link.db").symlink_to("unmounted/x.db")
    assert re.fullmatch(f"{found}.*", await doctor(**env))
    assert "an.old.one" not in doctor.output


async def test_each_setting_in_the_portal_gets_its_one_line(doctor, discord, channel):
    discord.application |= {
        "bot_public": True,
        "bot_require_code_grant": True,
        "interactions_endpoint_url": "https://a.invalid",
    }
    lines = [
        "FAULT Portal: .*Interactions Endpoint URL. Clear.*",
        "FAULT Portal: the invite link .*Code Grant.*",
        "note  Portal: Public Bot is on.*Install Link to None.*",
    ]
    assert re.fullmatch("\n".join(lines), await doctor())


async def test_leftover_commands_are_named_and_removed_only_when_asked(doctor, channel):
    channel.guild.commands = [
        {"id": "1", "application_id": "2", "name": "blackjack", "description": "An old one"}
    ]
    found = await doctor(PYTHONIOENCODING="ascii")
    assert re.fullmatch(r"FAULT Servers: .*/blackjack in '\\u041d.*--remove-leftovers.", found)
    assert channel.guild.commands
    assert await doctor("--remove-leftovers") == "note  Servers: removed /blackjack from 'Ночь'."
    assert channel.guild.commands == []


async def test_a_server_that_allows_no_commands_is_named_and_the_rest_is_checked(
    doctor, discord, channel
):
    discord.faults.add(Fail(403, code=50001), route="guild_commands")
    assert re.fullmatch(
        "FAULT Servers: 'Ночь' doesn't allow the bot any commands. Open .*", await doctor()
    )
    assert "ok    Permissions" in doctor.output
    assert re.search(r"Settings: .* as there is no .*\.env", doctor.output)


async def test_the_bot_needs_one_channel_that_it_can_play_in(doctor, discord, channel):
    channel.deny("embed_links")
    line = "Permissions: in 'Ночь', even the best channel denies the bot Embed Links. Allow .*"
    assert re.fullmatch(f"FAULT {line}", await doctor())
    discord.add_guild("Day").add_channel().deny("attach_files")
    assert re.fullmatch(f"note  {line}\nnote  .*'Day'.* Attach Files.*", await doctor())


async def test_an_empty_file_is_as_good_as_no_database(doctor, channel, tmp_path):
    (tmp_path / "blackjack.db").touch()
    assert await doctor() == ""


async def test_a_command_or_option_that_discord_lacks_is_named(doctor, discord, channel):
    (blackjack,) = [each for each in discord.commands if each["name"] == "blackjack"]
    blackjack["options"] = [each for each in blackjack["options"] if each["name"] != "solo"]
    assert re.fullmatch("FAULT Commands: Discord lacks /blackjack solo. Start .*", await doctor())


async def test_logins_that_run_out_are_reported(doctor, discord, channel):
    discord.logins_left = 300
    assert re.fullmatch("note  Gateway: only 300 of the day's 1,000 .*crashing.*", await doctor())
    discord.logins_left = 0
    assert re.fullmatch("FAULT Gateway: 0 of .* Wait 1 h 0 min.*", await doctor())


async def test_a_disk_with_no_room_for_a_copy_is_a_fault(doctor, channel, tmp_path):
    async with Database.open(tmp_path / "blackjack.db"):
        pass
    lines = [f"FAULT {part}: .* has 0.0 MB free.*" for part in ("Database", "Backups")]
    assert re.fullmatch("\n".join(lines), await doctor(setup=LITTLE_ROOM))


@pytest.mark.parametrize(
    ("effect", "route", "found"),
    [
        (Page(403), "gateway_address", r"FAULT Network: Can't reach Discord \(HTTP 403"),
        (Fail(503), "guilds", r"FAULT Servers: Can't reach Discord \(HTTP 503"),
        (Fail(403, code=50001), "guilds", r"FAULT Servers: Discord refused a call \(403"),
        (Fail(404, code=10004), "get_guild", "FAULT Permissions: in 'Ночь'.*View Channel"),
        (RateLimit(retry_after=45), "guild_channels", "FAULT Permissions: .* wait 45 s. Run"),
        (Page(200), "guilds", "FAULT Servers: the check failed unexpectedly"),
    ],
)
async def test_a_failed_call_is_a_fault_of_its_own_part(
    doctor, discord, channel, effect, route, found
):
    discord.faults.add(effect, route=route, times=None)
    assert re.fullmatch(f"{found}.*", await doctor())


async def test_a_call_that_hangs_ends_the_checks(doctor, discord, channel):
    discord.faults.add(Hang(), route="gateway_address")
    assert re.fullmatch("FAULT Network: .*no answer came in time.*", await doctor(setup=IMPATIENT))


async def test_no_server_and_no_network_are_found(doctor, discord, channel):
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
