"""Check that every dependency of the bot and its demo has a wheel for each supported host.

python -m tools.check_wheels [--python VERSION ...]

It asks the package index, through uv. pip can't do this job, because it reads a condition such as
`python_version >= "3.13"` for the Python that runs it, not for the one that it is asked about.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# The oldest systems that are supported. docs/hosting.md names them.
GLIBC, MACOS = "2_28", "11.0"
# Each host, and uv's name for it.
PLATFORMS = {
    "Linux x86-64": f"x86_64-manylinux_{GLIBC}",
    "Linux ARM64": f"aarch64-manylinux_{GLIBC}",
    "Alpine x86-64": "x86_64-unknown-linux-musl",
    "Alpine ARM64": "aarch64-unknown-linux-musl",
    "macOS Intel": "x86_64-apple-darwin",
    "macOS ARM": "aarch64-apple-darwin",
    "Windows x86-64": "x86_64-pc-windows-msvc",
    "Windows ARM": "aarch64-pc-windows-msvc",
}


def problem(project: Path, platform: str, python: str, pinned: bool) -> str | None:
    """Returns uv's reason why the project can't be installed from wheels, or None if it can."""

    def resolve(*options: str, constraints: str = "") -> str:
        command = [find_uv_bin(), "pip", "compile", "pyproject.toml", "--extra", "demo"]
        command += ["--python", sys.executable, "--python-version", python]
        command += ["--python-platform", platform, "--constraints", "-", *options]
        env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": MACOS}
        pipes = {"input": constraints, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.check_output(command, cwd=project, env=env, **pipes)

    try:
        # Without constraints, pip takes the newest release even if it has to build it. Asking only
        # for wheels would hide that, by settling for an older release.
        versions = (project / "constraints.txt").read_text("utf-8") if pinned else resolve()
        resolve("--only-binary", ":all:", constraints=versions)
    except subprocess.CalledProcessError as error:
        return " ".join(error.stderr.split())
    return None


def check(project: Path, pythons: Sequence[str]) -> int:
    """Prints a line for each host and for each failure. Returns the number of failures."""
    failures = 0
    for host, platform in PLATFORMS.items():
        before = failures
        for python in pythons:
            for pinned, how in ((True, "with"), (False, "without")):
                if reason := problem(project, platform, python, pinned):
                    print(f"FAULT {host}, Python {python}, {how} constraints.txt: {reason}")
                    failures += 1
        if failures == before:
            print(f"ok    {host}", flush=True)
    return failures


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--project", type=Path, default=ROOT, help="the folder of pyproject.toml")
    parser.add_argument("--python", nargs="+", default=PYTHONS, help="the versions to check")
    args = parser.parse_args(argv)
    print(f"Python {', '.join(args.python)}; glibc {GLIBC.replace('_', '.')}; macOS {MACOS}")
    return 1 if check(args.project, args.python) else 0


if __name__ == "__main__":
    sys.exit(main())
