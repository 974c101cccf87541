"""The doctor's lines, each printed as soon as it is known."""


class Report:
    def __init__(self) -> None:
        self.faults = 0

    def ok(self, part: str, finding: str) -> None:
        _line("ok", part, finding)

    def note(self, part: str, finding: str) -> None:
        """Reports something that works, but that the host may want to change."""
        _line("note", part, finding)

    def fault(self, part: str, finding: object) -> None:
        self.faults += 1
        _line("FAULT", part, finding)

    def summary(self) -> str:
        if self.faults:
            return f"{self.faults} fault(s). Mend the first, and run this again."
        return "All clear."


def _line(verdict: str, part: str, finding: object) -> None:
    print(f"{verdict:6}{part}: {finding}", flush=True)
