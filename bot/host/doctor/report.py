"""What the doctor finds, and how it is printed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

import discord

from bot.host import connection, logs, network
from bot.host.exits import SetupError
from bot.store import StoreError


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    """It works, but the host may want to change it."""
    FAULT = "FAULT"


class Finding(NamedTuple):
    verdict: Verdict
    text: str


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def note(text: str) -> Finding:
    return Finding(Verdict.NOTE, text)


def fault(text: str) -> Finding:
    return Finding(Verdict.FAULT, text)


class CheckFailed(Exception):
    """A check raised an error, which has been reported. The checks that build on it can't run."""


class Report:
    """Prints each part's findings as soon as its check has ended."""

    def __init__(self) -> None:
        self.faults = 0
        self._redact: Callable[[str], str] = str

    def hide(self, token: str) -> None:
        self._redact = logs.RedactingFormatter(token).redact

    @contextmanager
    def checking(self, part: str) -> Iterator[list[Finding]]:
        """Yields a list for the part's findings. An error becomes a fault, and `CheckFailed`."""
        findings: list[Finding] = []
        try:
            yield findings
        except Exception as error:
            self._print(part, [*findings, fault(_explain(error))])
            raise CheckFailed from error
        self._print(part, findings)

    def summary(self) -> str:
        if self.faults:
            return f"{self.faults} fault(s). Fix the first, and run this again."
        return "All clear."

    def _print(self, part: str, findings: Sequence[Finding]) -> None:
        """A part that has a fault is never also called ok."""
        faults = sum(finding.verdict is Verdict.FAULT for finding in findings)
        self.faults += faults
        for verdict, text in findings:
            if not (faults and verdict is Verdict.OK):
                one_line = " ".join(self._redact(text).splitlines())
                print(f"{verdict:6}{part}: {one_line}", flush=True)


def _explain(error: Exception) -> str:
    if isinstance(error, SetupError | StoreError):
        return str(error)
    if isinstance(error, OSError) and error.filename:
        return f"can't use {error.filename} ({error.strerror}). Check who owns it, and the disk."
    if isinstance(error, (discord.LoginFailure, *connection.OUTAGES)):
        return connection.permanent_error_message(error) or network.unreachable(error)
    return f"the check failed unexpectedly ({error!r}). Install the bot again, or report this."
