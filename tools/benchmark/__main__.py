"""Measure the bot beside the floor, and print one table. Progress goes to stderr."""

import argparse
import asyncio
import inspect
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.benchmark import report
from tools.benchmark.parts import (
    big,
    click,
    history,
    idle,
    limit,
    lively,
    load,
    memory,
    teaching,
    tournament,
)

PARTS = {
    "click": click,
    "load": load,
    "limit": limit,
    "history": history,
    "big": big,
    "memory": memory,
    "idle": idle,
    "lively": lively,
    "teaching": teaching,
    "tournament": tournament,
}


def parse(argv):
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; or all")
    parser.add_argument(
        "--folder",
        type=Path,
        help="where the databases go, if the temporary folder is not on a real disk",
    )
    for name, part in PARTS.items():
        group = parser.add_argument_group(name, part.__doc__.splitlines()[0])
        for size, default in _defaults(part).items():
            group.add_argument(
                f"--{name}-{size}", type=type(default), default=default, metavar=str(default)
            )
    args = parser.parse_args(argv)
    if unknown := [name for name in args.parts if name not in PARTS]:
        parser.error(f"no part is called {unknown[0]}; choose from {', '.join(PARTS)}")
    if any(isinstance(size, int | float) and size <= 0 for size in vars(args).values()):
        parser.error("sizes must be above zero")
    return args


def _defaults(part):
    return inspect.getfullargspec(part.measure).kwonlydefaults


def main(argv=None):
    args, rows = parse(argv), []
    try:
        for name in args.parts or PARTS:
            report.progress(f"{name}…")
            sizes = {size: getattr(args, f"{name}_{size}") for size in _defaults(PARTS[name])}
            with TemporaryDirectory(prefix="benchmark-", dir=args.folder) as folder:
                rows += asyncio.run(PARTS[name].measure(Path(folder).resolve(), **sizes)).rows()
    finally:
        # A part that fails doesn't take the earlier figures with it.
        print(report.markdown(rows), report.hardware(), sep="\n\n")


if __name__ == "__main__":
    main()
