"""The real bot on a simulated Discord, played in a browser. It needs the extra `demo`."""

# SimCord looks for these only when its page starts. Importing them here makes a missing
# extra fail in one way, and before anything runs.
import linkify_it  # type: ignore[import-untyped]  # noqa: F401
import markdown_it  # noqa: F401

from bot.demo.terminal import main

__all__ = ["main"]
