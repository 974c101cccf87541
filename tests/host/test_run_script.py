"""`./run`, with a stand-in for Python that notes what it is asked to do, and with the real pip."""

import ast
import os
import platform
import shutil
import socket
import subprocess
import sys
import sysconfig
import venv
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.host.hosting import ROOT
from tests.support.wheels import project, source_archive, wheel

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


@pytest.fixture
def with_pip(clone, tmp_path):
    """Runs the script with the real pip, on a project that needs a package that is only source."""
    packages = tmp_path / "packages"
    packages.mkdir()
    source_archive(packages, "compiled")
    wheel(packages, "compiled", tag="py3-none-another_system")
    project(clone.folder, "game", requires=["compiled>=1"])
    (clone.folder / "bot/__main__.py").write_text("print('started')")
    # The environment borrows this one's pip, which is quicker than installing its own.
    venv.create(clone.folder / ".venv", symlinks=True)
    site = next(clone.folder.glob(".venv/lib/python*/site-packages"))
    (site / "pip").symlink_to(Path(find_spec("pip").origin).parent)
    (site / "project.pth").write_text(str(clone.folder))

    def run(constraints="", **settings):
        (clone.folder / "constraints.txt").write_text(constraints)
        env = {"PATH": os.environ["PATH"], "PIP_CONFIG_FILE": os.devnull, "PIP_NO_CACHE_DIR": "1"}
        env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(packages), **settings}
        command = [sys.executable, clone.folder / "run"]
        return subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.slow
@pytest.mark.parametrize("constraints", ["", 'compiled==1; python_version > "3"'])
def test_a_missing_wheel_is_named_in_one_line_with_the_system(with_pip, constraints):
    done = with_pip(constraints)
    _setting_up, line = done.stderr.splitlines()
    assert done.returncode == 78
    assert line.startswith("compiled") and "has no wheel" in line and "network" not in line
    assert f"Python {platform.python_version()} on {sysconfig.get_platform()}" in line
    assert "PIP_ONLY_BINARY=:none:" in line


@pytest.mark.slow
def test_a_host_can_ask_to_build_from_source(with_pip):
    done = with_pip(PIP_ONLY_BINARY=":none:")
    assert (done.returncode, done.stdout) == (0, "started\n"), done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("others", [{"PIP_FIND_LINKS": ""}, {}], ids=["the only one", "one of two"])
def test_an_index_that_does_not_answer_is_not_taken_for_a_missing_wheel(with_pip, others):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{refusing.getsockname()[1]}/"
        settings = {"PIP_NO_INDEX": "0", "PIP_RETRIES": "0", **others}
        done = with_pip("compiled==1", PIP_INDEX_URL=index, **settings)
    assert done.returncode == 1
    assert "ERROR" in done.stderr and "Check the network" in done.stderr.splitlines()[-1]
