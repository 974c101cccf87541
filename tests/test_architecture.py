"""A move goes one way: chat → casino → game, through store, and back out through render."""

import ast
import re
import sys
import tomllib
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path
from typing import get_args

import pytest

from bot.casino.table.phases import TablePhase

BOT = Path(__file__).parent.parent / "bot"
MAY_IMPORT = {
    "game": set(),
    "match": set(),
    "coach": {"game", "numpy"},
    "store": {"aiosqlite"},
    "casino": {"game", "match", "coach", "store", "cattrs"},
    "language": {"casino", "babel", "regex"},
    "render": {
        "game",
        "match",
        "coach",
        "casino",
        "language",
        *("numpy", "PIL", "fontpkg", "regex"),
    },
    "chat": {
        *("game", "match", "coach", "store", "casino", "language", "render"),
        *("discord", "aiohttp", "yarl", "cattrs"),
    },
}
PURE = {
    "collections",
    "dataclasses",
    "enum",
    "functools",
    "hashlib",
    "hmac",
    "itertools",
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


@pytest.mark.parametrize("part", ["game", "match"])
def test_the_rules_have_no_clock_chance_or_io(part):
    assert imported_by(part) <= PURE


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


def file_imports(package):
    """Each file, and the files of the package that it imports anywhere, even only for typing."""
    files = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in package.rglob("*.py")
    }
    graph = {name: set() for name in files}
    for name, path in files.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                parts = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[name] |= {part if part in files else node.module for part in parts}
    return {name: imported & files.keys() for name, imported in graph.items()}


def test_no_two_files_import_each_other_by_any_route():
    TopologicalSorter(file_imports(BOT)).prepare()


def test_a_circle_is_found_even_behind_type_checking(tmp_path):
    package = tmp_path / "bot"
    package.mkdir()
    (package / "a.py").write_text("from bot import b")
    (package / "b.py").write_text("import bot.c")
    (package / "c.py").write_text("if TYPE_CHECKING:\n    from bot.a import A")
    with pytest.raises(CycleError):
        TopologicalSorter(file_imports(package)).prepare()


def test_every_package_that_is_imported_is_declared():
    def normal(requirement):
        return re.sub(r"[._]", "-", re.match(r"[\w.-]+", requirement)[0].lower())

    project = tomllib.loads((BOT.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    own = {"__version__", *(path.stem for path in BOT.iterdir())}
    providers = packages_distributions()
    for path in BOT.rglob("*.py"):
        extra = project["optional-dependencies"]["demo"] if path.parent.name == "demo" else []
        declared = {normal(requirement) for requirement in project["dependencies"] + extra}
        for name in set(imports(path)) - own - sys.stdlib_module_names:
            assert declared & {normal(p) for p in providers[name]}, f"{path} imports {name}"


def test_the_casino_knows_no_messages():
    users = {name for name, imported in file_imports(BOT).items() if "bot.store.boards" in imported}
    assert {name.split(".")[1] for name in users} == {"chat"}


def test_only_the_transitions_make_a_phase():
    names = {phase.__name__ for phase in get_args(TablePhase)}
    makers = {
        path.name
        for path in (BOT / "casino").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in names
    }
    assert makers == {"transitions.py"}


@pytest.mark.parametrize(
    "layers",
    [
        "casino.accounts casino.table casino.play casino.matches"
        " casino.tournaments casino.learning casino.admin",
        "chat.transport chat.boards chat.handlers",
    ],
)
def test_a_folder_imports_none_that_is_listed_after_it(layers):
    folders = [f"bot.{name}." for name in layers.split()]
    for name, imported in file_imports(BOT).items():
        for n, folder in enumerate(folders):
            if name.startswith(folder):
                assert not [
                    other for other in imported if other.startswith(tuple(folders[n + 1 :]))
                ]


def test_only_one_file_uses_the_internals_of_discord_py():
    internal = re.compile(r"discord\.(gateway|http|state|shard)\b(?!\")|client\.http|client\._")
    users = {p.name for p in BOT.rglob("*.py") if internal.search(p.read_text(encoding="utf-8"))}
    assert users == {"internals.py"}
