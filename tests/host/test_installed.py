"""The bot as a host installs it, away from the checkout. pip fetches setuptools for its wheel."""

import platform
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.host.hosting import ROOT, ScriptedRound
from tests.support import loopback_driver
from tests.support.loopback import interactions
from tests.support.loopback_driver import LoopbackDriver

EMULATED_SECONDS = 300
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    shutil.copytree(ROOT / "bot", copy / "bot", ignore=shutil.ignore_patterns("__pycache__"))
    for file in ROOT.iterdir():
        if file.name in ("pyproject.toml", ".gitignore", "README.md", "LICENSE"):
            shutil.copy(file, copy)
    return copy


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    git = ("git", "-c", "user.name=Host", "-c", "user.email=host@example.invalid")
    run(*git, "init", cwd=source)
    run(*git, "add", ".", cwd=source)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "The working tree", cwd=source)
    return f"git+{source.as_uri()}"


def install(package, home):
    """A new environment that borrows this one's dependencies, but not its editable `bot`."""
    venv.create(home, symlinks=True)
    python = home / "bin/python"
    run(*PIP, "--python", python, "install", "--no-deps", package, cwd=home)
    # Python doesn't read the .pth files of a folder that is itself named in one.
    packages = next(home.glob("lib/python*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return python


@pytest.mark.slow
async def test_an_installed_bot_finishes_a_hand_after_sigkill(launch, discord, tmp_path, source):
    python = install(git_url(source), tmp_path / "env")
    shutil.rmtree(source)
    found = run(python, "-c", "import bot; print(bot.__file__)", cwd=tmp_path)
    assert Path(found).is_relative_to(tmp_path / "env")

    spoken = "from bot.language.catalogues import find; print(find('de')('Someone'))"
    assert run(python, "-c", spoken, cwd=tmp_path) == "Jemand"

    game, command = ScriptedRound(discord), python.with_name("blackjack-bot")
    bot = await launch(command).ready()
    await game.begin(bot.database)
    await bot.restart()
    await game.finish()
    assert game.board.files, "the picture, and so its font, should be there too"
    assert await bot.stop() == 0
    assert await launch(command, "check").wait() == 0


@pytest.mark.slow
@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 Python to emulate")
@pytest.mark.skipif(not shutil.which("qemu-x86_64"), reason="needs qemu-user")
@pytest.mark.skipif(sys.version_info >= (3, 15), reason="its NumPy needs a recent processor")
async def test_an_installed_bot_deals_and_hints_on_a_basic_processor(
    launch, discord, tmp_path, source, monkeypatch
):
    # Emulation is many times slower than any real machine.
    monkeypatch.setattr(interactions, "DEADLINE", EMULATED_SECONDS)
    monkeypatch.setattr(loopback_driver, "PATIENCE", EMULATED_SECONDS)
    python = install(source, tmp_path / "env")
    game = LoopbackDriver(discord)
    bot = launch("qemu-x86_64", "-cpu", "kvm64", python, python.with_name("blackjack-bot"))
    await bot.ready(EMULATED_SECONDS)
    game.database = bot.database

    await game.deal("10 6", dealer="6 10", draws="K")
    assert "Stand" in await game.told(await game.slash(game.alice, "hint"))
    assert game.board.files
    assert await bot.stop(timeout=EMULATED_SECONDS) == 0
