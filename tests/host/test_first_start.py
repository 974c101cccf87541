"""The guided first start, on a pseudo-terminal."""

import os
import stat
import subprocess
from contextlib import suppress

import pytest

from tests.host.hosting import ROOT, after
from tests.support.loopback import BotProcess, Fail

termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")

# Only on its controlling terminal does Ctrl-C become a signal, and getpass find /dev/tty.
TAKE_THE_TERMINAL = "import os; os.login_tty(os.dup(0))"
PROMPT = "Paste the token"


class InTerminal(BotProcess):
    def start(self):
        self.keyboard, self.device = os.openpty()
        os.set_blocking(self.keyboard, False)
        self._screen = b""
        self._prompts = 0
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.device)
        self._process = subprocess.Popen(
            self.command, cwd=self.cwd, env=self._environment(), **streams
        )
        return self

    @property
    def output(self):
        with suppress(BlockingIOError):
            while True:
                self._screen += os.read(self.keyboard, 4096)
        return self._screen.decode(errors="replace")

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self.keyboard)[3] & termios.ECHO)

    async def answer(self, keys):
        self._prompts += 1
        await self.logged(f"(?s)({PROMPT}.*){{{self._prompts}}}")
        os.write(self.keyboard, keys.encode())


@pytest.fixture
async def terminal(launch):
    opened = []

    def start():
        opened.append(launch(*after(TAKE_THE_TERMINAL), kind=InTerminal, DISCORD_TOKEN=None))
        return opened[-1]

    yield start
    for each in opened:
        os.close(each.keyboard)
        os.close(each.device)


async def test_a_new_host_is_led_from_no_token_to_a_running_bot(
    terminal, launch, discord, tmp_path
):
    bot = terminal()
    await bot.answer(f" Bot {discord.token} \n")
    await bot.ready()
    assert "New Application" in bot.output and "Reset Token" in bot.output
    assert "permissions=274877959168" in bot.output
    assert discord.token not in bot.output and "WARNING" not in bot.output
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600
    os.write(bot.keyboard, b"\x03")
    assert await bot.wait() == 0
    await launch(DISCORD_TOKEN=None).ready()


async def test_a_token_is_saved_only_once_discord_accepts_it(terminal, discord, tmp_path):
    example = (ROOT / ".env.example").read_text().replace("\n", "\r\n").encode("utf-8-sig")
    saved = tmp_path / ".env"
    saved.write_bytes(example)
    bot = terminal()
    await bot.answer("\n")
    await bot.answer("two words\n")
    await bot.logged("holds ' ' at place 4")
    await bot.answer("\x16\x16\n")  # the terminal takes the first as "literally"
    await bot.logged("Right-click to paste")
    await bot.answer("client-secret\n")
    await bot.logged("rejected that token")
    discord.faults.add(Fail(503), route="login")
    await bot.answer(f"{discord.token}\n")
    await bot.logged("Can't reach Discord")
    assert saved.read_bytes() == example
    await bot.answer(f"{discord.token}\n")
    await bot.ready()
    assert saved.read_bytes() == example.replace(b"TOKEN=", f"TOKEN={discord.token}".encode())
    assert "Traceback" not in bot.output


async def test_a_token_that_cannot_be_saved_still_runs_the_bot(terminal, discord, tmp_path):
    (tmp_path / ".env").mkdir()
    bot = terminal()
    await bot.answer(f"{discord.token}\n")
    await bot.ready()
    assert "can't be saved" in bot.output


@pytest.mark.parametrize(("key", "code"), [("\x03", 0), ("\x04", 78)], ids=["ctrl-c", "ctrl-d"])
async def test_leaving_the_prompt_restores_the_terminal(terminal, tmp_path, key, code):
    bot = await terminal().logged(PROMPT)
    assert not bot.echoes
    await bot.answer(key)
    assert await bot.wait() == code
    assert bot.echoes and "Traceback" not in bot.output
    assert not list(tmp_path.iterdir())
