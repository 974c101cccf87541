"""How the process ends. docs/hosting.md lists the codes, and the systemd unit relies on them."""

OK = 0
FAILED = 1
SETUP_ERROR = 78  # EX_CONFIG of sysexits.h
INTERRUPTED = 130


class SetupError(Exception):
    """A restart can't fix this. The message is one line that tells the host what to do."""
