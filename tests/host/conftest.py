import re
import ssl

import pytest
import trustme
from discord import Client, Intents, app_commands

from bot.chat.client import FEATURES
from tests.host.hosting import BOT, ROOT, after
from tests.support.loopback import BotProcess, LoopbackDiscord


@pytest.fixture
def tls():
    """A file of tests can replace this with `certificate`."""


@pytest.fixture
def certificate(tmp_path_factory, monkeypatch):
    """For the loopback, from an authority that the bot trusts by SSL_CERT_FILE."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    root = tmp_path_factory.mktemp("authority") / "root.pem"
    authority.cert_pem.write_to_path(root)
    monkeypatch.setenv("SSL_CERT_FILE", str(root))
    return context


@pytest.fixture
async def discord(tls):
    async with LoopbackDiscord(tls=tls) as server:
        yield server
    assert not server.violations


@pytest.fixture
async def launch(discord, tmp_path):
    """Starts a process in `tmp_path`, and leaves none running after the test."""
    started = []

    def start(*command, kind=BotProcess, **env):
        started.append(kind(discord, tmp_path, *([command] if command else []), env=env).start())
        return started[-1]

    yield start
    for process in started:
        await process.kill()


@pytest.fixture
def channel(discord):
    """A channel of a bot that has been set up well, and has been started before."""
    tree = app_commands.CommandTree(Client(intents=Intents(guilds=True)))
    for feature in FEATURES:
        feature.add_commands_to(tree)
    discord.commands = [command.to_dict(tree) for command in tree.get_commands()]
    discord.application["bot_public"] = False
    return discord.add_guild("Ночь").add_channel()


@pytest.fixture
def doctor(discord, tmp_path):
    async def run(*arguments, clock_off=None, setup=None, **env):
        """Returns the lines that are not "ok". `setup` is Python code to run first."""
        env = {"BLACKJACK_BACKUPS": "backups", "PYTHONPATH": ROOT, **env}
        command = after(setup, "doctor", *arguments) if setup else [BOT, "doctor", *arguments]
        process = BotProcess(discord, tmp_path, command, env=env, clock_off=clock_off).start()
        code, run.output = await process.wait(60), process.output
        *lines, summary = run.output.splitlines()
        assert discord.token not in run.output
        assert all(re.match("(ok    |note  |FAULT )", line) for line in lines), run.output
        good, bad = (
            set(re.findall(rf"(?m)^{each} +(\w+):", run.output)) for each in ("ok", "FAULT")
        )
        assert not good & bad, run.output
        assert code == bool(bad) == (summary != "All clear."), run.output
        return "\n".join(line for line in lines if not line.startswith("ok "))

    return run
