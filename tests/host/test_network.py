"""Certificates and proxies."""

import asyncio
import os

import pytest

from tests.host.hosting import ScriptedRound, after, refused
from tests.support.loopback.proxy import Proxy

pytestmark = pytest.mark.slow


@pytest.fixture
def tls(certificate):
    return certificate


async def test_a_round_is_played_over_tls_with_every_connection_through_the_proxy(launch, discord):
    async with Proxy(discord, "me:p@ss") as proxy:
        game = ScriptedRound(discord)
        bot = await launch(HTTPS_PROXY=f"http://me:p%40ss@{proxy.address}").ready()
        await game.begin(bot.database)
        await bot.restart()  # so that a board is edited with the bot's token too
        await game.finish()
    assert discord.peers <= proxy.outgoing


@pytest.mark.parametrize(
    ("env", "saved", "used"),
    [
        ({"https_proxy": "{}"}, "", True),
        ({"HTTPS_PROXY": '"http://{}/"'}, "", True),
        ({}, "HTTPS_PROXY=http://{}", True),
        ({"HTTPS_PROXY": "{}", "NO_PROXY": "example.org, 127.0.0.1"}, "", False),
        ({"HTTPS_PROXY": "{}"}, "NO_PROXY=*", False),
    ],
)
async def test_a_proxy_is_set_as_for_other_programs(launch, discord, tmp_path, env, saved, used):
    async with Proxy(discord) as proxy:
        (tmp_path / ".env").write_text(saved.format(proxy.address))
        await launch(**{name: value.format(proxy.address) for name, value in env.items()}).ready()
    assert proxy.outgoing == (discord.peers if used else set())


async def test_a_proxy_that_refuses_or_is_no_use_is_named_and_its_password_is_not(launch, discord):
    async with Proxy(discord, "me:right") as proxy:
        bot = launch(HTTPS_PROXY=f"http://me:secret@{proxy.address}", BLACKJACK_LOG_LEVEL="DEBUG")
        await bot.logged(r"the proxy answered 407\). Check HTTPS_PROXY")
    await bot.logged("the proxy doesn't answer")
    await bot.stop()
    assert "secret" not in bot.output
    for address in ("socks5://me:secret@127.0.0.1:1", "http://me:sec/ret@127.0.0.1:1"):
        line = await refused(launch(HTTPS_PROXY=address))
        assert "HTTPS_PROXY must look like" in line and "sec" not in line


async def test_a_proxy_that_does_not_speak_http_is_named_and_its_password_is_not(launch, doctor):
    def greet(_, writer):
        writer.write(b"SSH-2.0-Server\r\n\r\n")

    async with await asyncio.start_server(greet, "127.0.0.1") as server:
        address = f"http://me:secret@127.0.0.1:{server.sockets[0].getsockname()[1]}"
        bot = await launch(HTTPS_PROXY=address).logged("wasn't HTTP.*Check HTTPS_PROXY")
        assert "wasn't HTTP" in await doctor(HTTPS_PROXY=address)
        await bot.stop()
    assert "secret" not in bot.output + doctor.output


async def test_a_certificate_that_is_not_trusted_is_refused(launch, discord):
    bot = await launch(SSL_CERT_FILE=None).logged("its certificate isn't trusted")
    assert "SSL_CERT_FILE" in bot.output and "Check the network" not in bot.output
    assert not discord.calls


async def test_a_python_with_no_root_certificates_connects_by_certifis(launch, tmp_path):
    bundle = f"import certifi; certifi.where = lambda: {os.environ['SSL_CERT_FILE']!r}"
    await launch(*after(bundle), SSL_CERT_FILE=tmp_path / "none", SSL_CERT_DIR=tmp_path).ready()
