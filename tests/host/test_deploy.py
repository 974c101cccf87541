"""A hosting panel's start, and deploy/."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.host.hosting import ROOT, ScriptedRound

INSTALL_SECONDS = 300


@pytest.mark.slow
async def test_a_panel_starts_a_fresh_copy_with_no_terminal(launch, tmp_path):
    shutil.copytree(ROOT / "bot", tmp_path / "bot", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copyfile(ROOT / name, tmp_path / name)
    bot = await launch(sys._base_executable, "run", BLACKJACK_DB=None).ready(INSTALL_SECONDS)
    assert await bot.stop() == 0
    assert (tmp_path / "blackjack.db").exists()


@pytest.mark.slow
async def test_the_dockerfiles_steps_give_a_bot_that_plays_and_keeps_its_data_on_the_volume(
    launch, discord, tmp_path
):
    """Outside a container: its paths are moved into a folder, and its user is this one."""
    text = (ROOT / "deploy/Dockerfile").read_text()
    for path in ("/app", "/data"):
        text = text.replace(path, f"{tmp_path}{path}")
    steps = [line.split(" ", 1) for line in text.splitlines() if line[:1].isupper()]
    sent = [line[1:] for line in (ROOT / ".dockerignore").read_text().split() if line[0] == "!"]
    app = tmp_path / "app"
    app.mkdir()
    for verb, rest in steps:
        if verb == "COPY":
            *sources, target = rest.split()
            assert set(sources) <= set(sent)
            subprocess.run(["cp", "-R", *sources, app / target], cwd=ROOT, check=True)
        elif verb == "RUN":
            command = rest.replace("-o 10001 -g 10001", "").replace("python ", f"{sys.executable} ")
            subprocess.run(command, shell=True, cwd=app, check=True, timeout=INSTALL_SECONDS)
    last = dict(steps)
    assert last["USER"] == "10001:10001"
    game, env = ScriptedRound(discord), dict(pair.split("=") for pair in last["ENV"].split())
    bot = await launch(*json.loads(last["ENTRYPOINT"]), **env).ready()
    await game.begin(env["BLACKJACK_DB"])
    await game.finish()
    await bot.logged(f"Made the backup {last['VOLUME']}/backups")
    assert await bot.stop() == 0


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "blackjack.service"
    text = (ROOT / "deploy" / unit.name).read_text()
    unit.write_text(text.replace("/opt/blackjack", str(ROOT)))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    before_254 = ("RestartSteps", "RestartMaxDelaySec")
    said = [line for line in done.stderr.splitlines() if unit.name in line]
    assert (done.returncode, [s for s in said if not any(k in s for k in before_254)]) == (0, [])
