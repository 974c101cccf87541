"""`./run`, with a stand-in for Python that notes what it is asked to do."""

import ast
import os
import shutil
import subprocess
import sys

import pytest

from tests.host.hosting import ROOT

PYTHON = """#!/bin/sh
case "$*" in
    "-m venv"*) mkdir -p "$4/bin"; cp "$0" "$4/bin/python" ;;
    "-m pip "*" install "*) echo "$*" >>"$INSTALLS"; [ -z "${OFFLINE-}" ] ;;
    -V | -c* | "-m pip"*) echo 'a warning' >&2; [ -z "${TOO_OLD-}" ] ;;
    *) echo "$$"; printf '%s\\n' "$@" ;;
esac
"""
# The real Python runs the script, and takes the stand-in for itself.
START = (
    "import runpy, sys; sys.executable = 'python3'; sys.argv[:1] = []; "
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)


class Clone:
    def __init__(self, folder):
        self.folder, self.tools, self._installs = folder / "my bot", folder, folder / "installs"
        self.folder.mkdir()
        for name in ("run", "pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, self.folder)
        (self.folder / "bot").mkdir()
        shutil.copy(ROOT / "bot/__main__.py", self.folder / "bot")
        self._installs.touch()
        for name in ("python", "python3", *(f"python3.{minor}" for minor in range(11, 16))):
            (folder / name).write_text(PYTHON)
            (folder / name).chmod(0o755)

    def run(self, *arguments, start_file="run", **env):
        env |= {"PATH": f"{self.tools}:{os.environ['PATH']}", "INSTALLS": str(self._installs)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [sys.executable, "-c", START, self.folder / start_file, *arguments]
        with subprocess.Popen(command, env=env, **pipes) as process:
            self.output, self.errors = process.communicate()
        return process

    @property
    def installed(self):
        lines = self._installs.read_text().splitlines()
        assert all("--constraint constraints.txt" in line for line in lines)
        return [line.split()[-1] for line in lines]


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path)


def test_the_script_becomes_the_program_so_that_signals_reach_it(clone):
    pid = clone.run("backup", "my copy.db").pid
    assert clone.output == f"{pid}\n-P\n-m\nbot\nbackup\nmy copy.db\n"
    pid = clone.run("test", "-k", "split").pid
    assert clone.output == f"{pid}\n-m\npytest\n-k\nsplit\n"


def test_each_extra_is_installed_once_when_it_is_first_needed(clone):
    for arguments in ([], ["check"], ["demo"], [], ["test"], ["demo"], ["test"], []):
        assert clone.run(*arguments).returncode == 0
    assert clone.installed == [".", ".[demo]", ".[test]"]


def test_an_upgrade_or_a_move_installs_again(clone):
    clone.run()
    (clone.folder / "constraints.txt").write_text("newer==2\n")
    clone.run()
    clone.folder = clone.folder.rename(clone.tools / "moved")
    clone.run()
    assert clone.installed == ["."] * 3


def test_an_install_that_did_not_finish_is_done_again(clone):
    assert clone.run(OFFLINE="yes").returncode == 1
    assert "run this again" in clone.errors and not clone.output
    assert clone.run().returncode == 0
    assert clone.installed == ["."] * 2


def test_a_python_that_is_too_old_is_named_as_the_cause(clone):
    assert clone.run(TOO_OLD="yes").returncode == 78
    assert "Python 3.11 or newer is needed" in clone.errors


def test_the_script_has_no_syntax_that_an_old_python_would_choke_on():
    tree = ast.parse((ROOT / "run").read_text(), feature_version=(3, 4))
    newer = ast.JoinedStr, ast.Starred, ast.AnnAssign, ast.NamedExpr
    assert not [node for node in ast.walk(tree) if isinstance(node, newer)]
    assert os.access(ROOT / "run", os.X_OK)


def test_a_panel_that_starts_the_packages_own_file_goes_the_same_way(clone):
    assert clone.run(start_file="bot/__main__.py").returncode == 0
    assert (clone.installed, clone.output.split()[1:]) == (["."], ["-P", "-m", "bot"])
