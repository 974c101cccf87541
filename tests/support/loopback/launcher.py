"""Runs a bot as its own process, pointed at a loopback Discord."""

import os
import re
import shutil
import signal
import struct
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[2]
INSTALLED = [Path(sys.executable).with_name("blackjack-bot")]
FLOOR = [sys.executable, HERE / "bots" / "floor.py"]
SKIPS_OVERRIDE = re.compile(r"-[a-zA-Z]*[IES][a-zA-Z]*")


class BotProcess:
    """`async with` starts it, waits until it is ready, and kills it at the end if need be.

    To watch a start that fails, use `start()` and `wait()`. It can be started again and again.
    `env` adds to the environment; a value of None leaves that variable out.
    With `clock_off`, its wall clock is so many seconds ahead, and `step_clock` can move it.
    """

    def __init__(self, discord, cwd, command=INSTALLED, *, env=None, clock_off=None):
        self.discord = discord
        self.cwd = Path(cwd)
        self.command = [str(command)] if isinstance(command, str | Path) else [*map(str, command)]
        self.database = self.cwd / "blackjack.db"
        self.log = self.cwd / f"bot-{os.urandom(4).hex()}.log"
        # The installed command may belong to another worktree of the same repository.
        self.env = ({"PYTHONPATH": CHECKOUT} if command is INSTALLED else {}) | (env or {})
        self._process = None
        self._log_start = 0
        self._clock = self.log.with_suffix(".clock")
        if clock_off is not None:
            self._clock.write_bytes(struct.pack("d", clock_off))
            self.env = {**self.env, "LOOPBACK_CLOCK": self._clock}

    async def __aenter__(self):
        try:
            return await self.start().ready()
        except BaseException:
            await self.kill()
            raise

    async def __aexit__(self, *exception):
        await self.kill()

    def start(self):
        if self.running:
            raise RuntimeError("The bot is already running")
        _require_override(self.command, self.cwd)
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self._process = subprocess.Popen(
                self.command,
                cwd=self.cwd,
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        return self

    async def ready(self, timeout=30):
        return await self.logged(r"\bReady\b", timeout)

    async def logged(self, pattern, timeout=30):
        """Wait for a regular expression to match this run's output."""
        await self._until(lambda: not self.running or re.search(pattern, self.output), timeout)
        if not re.search(pattern, self.output):
            raise AssertionError(f"Exit {self.exit_code} before {pattern}:\n{self.output}")
        return self

    async def wait(self, timeout=30):
        """The exit code, negative if a signal ended the process."""
        await self._until(lambda: not self.running, timeout)
        return self.exit_code

    async def stop(self, how=signal.SIGTERM, timeout=30):
        if self.running:
            self._process.send_signal(how)
        return await self.wait(timeout)

    async def interrupt(self):
        return await self.stop(signal.SIGINT)

    async def kill(self):
        return await self.stop(signal.SIGKILL)

    async def restart(self):
        """SIGKILL, then start and wait until ready."""
        await self.kill()
        return await self.start().ready()

    def step_clock(self, seconds):
        """Move the wall clock at once. The monotonic clock goes on as it was."""
        # In place, since the process has this file mapped.
        with self._clock.open("r+b") as clock:
            (off,) = struct.unpack("d", clock.read())
            clock.seek(0)
            clock.write(struct.pack("d", off + seconds))

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def exit_code(self):
        return self._process and self._process.poll()

    @property
    def output(self):
        """This run's stdout and stderr. The file at `log` has every run's."""
        with self.log.open("rb") as log:
            log.seek(self._log_start)
            return log.read().decode(errors="replace")

    @property
    def rss(self):
        """Resident memory in bytes. This and `peak_rss` need Linux."""
        return self._memory("VmRSS")

    @property
    def peak_rss(self):
        return self._memory("VmHWM")

    def _memory(self, name):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(rf"{name}:\s*(\d+)", status)[1]) * 1024

    async def _until(self, predicate, timeout):
        try:
            await self.discord.until(predicate, timeout)
        except TimeoutError:
            raise TimeoutError(f"Waited {timeout} s for the bot:\n{self.output}") from None

    def _environment(self):
        own = ("DISCORD_", "BLACKJACK_", "LOOPBACK_", "PYTHONPATH", "HTTPS_PROXY", "NO_PROXY")
        env = {
            name: value for name, value in os.environ.items() if not name.upper().startswith(own)
        }
        env |= {"DISCORD_TOKEN": self.discord.token, "BLACKJACK_DB": self.database, **self.env}
        env["LOOPBACK_TOKEN"] = env.pop("DISCORD_TOKEN")
        env["LOOPBACK_PORT"] = self.discord.port
        env["LOOPBACK_TLS"] = self.discord.tls and 1
        paths = [HERE / "override", env.get("PYTHONPATH")]
        env["PYTHONPATH"] = os.pathsep.join(str(path) for path in paths if path)
        env["PYTHONUNBUFFERED"] = "1"
        return {name: str(value) for name, value in env.items() if value is not None}


def _require_override(command, cwd):
    """Refuse the interpreter flags that keep Python from loading sitecustomize."""
    with open(shutil.which(command[0]) or cwd / command[0], "rb") as program:
        first_line = program.readline(500)
    shebang = first_line.decode(errors="replace").split() if first_line[:2] == b"#!" else []
    if any(SKIPS_OVERRIDE.fullmatch(word) for word in command + shebang):
        raise ValueError(f"{command} would ignore the loopback override")
