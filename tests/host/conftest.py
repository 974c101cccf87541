import ssl

import pytest
import trustme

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
