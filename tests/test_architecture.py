"""A move goes one way: chat → casino → game, through store, and back out through render."""

import ast
import sys
from pathlib import Path

import pytest

BOT = Path(__file__).parent.parent / "bot"
MAY_IMPORT = {
    "game": set(),
    "coach": {"game", "numpy"},
    "store": {"aiosqlite"},
    "casino": {"game", "coach", "store"},
    "render": {"game", "coach", "casino", "numpy", "PIL", "fontpkg"},
    "chat": {"game", "coach", "store", "casino", "render", "discord", "aiohttp"},
}
PURE = {
    "collections",
    "dataclasses",
    "enum",
    "functools",
    "hashlib",
    "hmac",
    "json",
    "re",
    "typing",
}


def imports(path):
    """The parts of `bot` and the other top-level packages that a file imports."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = f"{node.module}.{alias.name}" if hasattr(node, "module") else alias.name
                yield name.removeprefix("bot.").split(".")[0]


def imported_by(part):
    paths = list((BOT / part).rglob("*.py"))
    assert paths
    return {name for path in paths for name in imports(path)} - {part}


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_go_one_way(part):
    assert imported_by(part) - sys.stdlib_module_names <= MAY_IMPORT[part]


def test_the_game_has_no_clock_chance_or_io():
    assert imported_by("game") <= PURE


def test_only_the_store_speaks_sql():
    speakers = {
        path.relative_to(BOT).parts[0]
        for path in BOT.rglob("*.py")
        if ".execute" in path.read_text(encoding="utf-8")
    }
    assert speakers == {"store"}


def test_only_the_demo_needs_simcord():
    users = {p.relative_to(BOT).parts[0] for p in BOT.rglob("*.py") if "simcord" in imports(p)}
    assert users == {"demo"}
