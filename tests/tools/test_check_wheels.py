"""The check of wheels, with a folder in place of the package index."""

import os
import tomllib

import pytest

from tests.support.wheels import source_archive, wheel
from tools import check_wheels

PROJECT = """
[project]
name = "game"
version = "1"
dependencies = ["library"]
optional-dependencies = { demo = [] }
"""
TAGS = {
    "Linux x86-64": "manylinux_2_28_x86_64",
    "Linux ARM64": "manylinux_2_28_aarch64",
    "Alpine x86-64": "musllinux_1_2_x86_64",
    "Alpine ARM64": "musllinux_1_2_aarch64",
    "macOS Intel": "macosx_11_0_x86_64",
    "macOS ARM": "macosx_11_0_arm64",
    "Windows x86-64": "win_amd64",
    "Windows ARM": "win_arm64",
}


@pytest.fixture
def faults(tmp_path, monkeypatch, capsys):
    """Checks a project whose `library` needs `compiled` on Python 3.13 and later."""
    for name in [name for name in os.environ if name.startswith("UV_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "uv.toml").write_text('no-index = true\nfind-links = ["."]')
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    wheel(tmp_path, "library", requires=['compiled; python_version >= "3.13"'])
    source_archive(tmp_path, "compiled")

    def check(*pythons, constraints=""):
        (tmp_path / "constraints.txt").write_text(constraints)
        code = check_wheels.main(["--project", str(tmp_path), "--python", *pythons])
        lines = capsys.readouterr().out.splitlines()
        found = [line.removeprefix("FAULT ") for line in lines if line.startswith("FAULT")]
        assert code == bool(found) and all("compiled" in line for line in found)
        return [line.split(":")[0] for line in found]

    return check


def publish(folder, tags, version="1"):
    for tag in tags:
        wheel(folder, "compiled", version, f"cp313-abi3-{tag}")


def test_a_wheel_for_every_host_passes(faults, tmp_path):
    publish(tmp_path, TAGS.values())
    assert faults("3.15") == []


@pytest.mark.parametrize("host", TAGS)
def test_a_wheel_that_only_a_later_python_needs_is_missed_on_its_host(faults, tmp_path, host):
    publish(tmp_path, set(TAGS.values()) - {TAGS[host]})
    assert faults("3.11", "3.15") == [
        f"{host}, Python 3.15, with constraints.txt",
        f"{host}, Python 3.15, without constraints.txt",
    ]


def test_a_pinned_release_that_needs_too_new_a_system_fails(faults, tmp_path):
    publish(tmp_path, TAGS.values())
    newer = {"Linux ARM64": "manylinux_2_34_aarch64", "macOS ARM": "macosx_12_0_arm64"}
    publish(tmp_path, (TAGS | newer).values(), version="2")
    assert faults("3.15", constraints="compiled==2") == [
        f"{host}, Python 3.15, with constraints.txt" for host in newer
    ]


def test_an_older_wheel_does_not_help_a_host_that_installs_the_newest_release(faults, tmp_path):
    publish(tmp_path, TAGS.values())
    publish(tmp_path, set(TAGS.values()) - {"win_arm64"}, version="2")
    source_archive(tmp_path, "compiled", version="2")
    assert faults("3.15", constraints="compiled==1") == [
        "Windows ARM, Python 3.15, without constraints.txt"
    ]


def test_the_check_starts_at_the_oldest_python_that_the_project_allows():
    project = tomllib.loads((check_wheels.ROOT / "pyproject.toml").read_text())["project"]
    assert project["requires-python"] == f">={check_wheels.PYTHONS[0]}"
